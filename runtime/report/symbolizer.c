#include "symbolizer.h"

#include "../core/report.h"
#include "modules.h"
#include "options.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SILENCE_LIMIT_MS 10000

/* For each address: a function line and a place line for each inlined call and
 * for the real one, then an empty line. */
static char answers[64 << 10];
static char *unread = answers;

static const char *search_path(const char *name) {
  static char path[PATH_MAX];
  for (const char *folder = getenv("PATH"); folder && *folder;) {
    int length = (int)strcspn(folder, ":");
    /* A relative folder would mean wherever the program has moved to. */
    if (*folder == '/' &&
        snprintf(path, sizeof path, "%.*s/%s", length, folder, name) <
            (int)sizeof path &&
        access(path, X_OK) == 0)
      return path;
    folder += length + (folder[length] == ':');
  }
  return NULL;
}

static const char *find_tool(void) {
  if (!__hive_options.find_symbolizer)
    return *__hive_options.external_symbolizer_path
               ? __hive_options.external_symbolizer_path
               : NULL;
  /* The unversioned one may be too old for our options, or for the DWARF. */
  const char *tool = search_path("llvm-symbolizer-22");
  return tool ? tool : search_path("llvm-symbolizer");
}

/* Not fork: it would run the program's handlers and take libc's locks. */
static pid_t spawn(char *const *arguments, int output) {
  pid_t child = _Fork();
  if (child != 0)
    return child;
  /* The program may have closed its streams, so `output` can be one of them. */
  dup2(output, STDOUT_FILENO);
  fcntl(STDOUT_FILENO, F_SETFD, 0);
  int nothing = open("/dev/null", O_RDWR);
  dup2(nothing, STDIN_FILENO);
  dup2(nothing, STDERR_FILENO);
  execv(arguments[0], arguments);
  _exit(127);
}

static void read_answers(int input) {
  struct pollfd wanted = {.fd = input, .events = POLLIN};
  size_t length = 0;
  while (length < sizeof answers - 1 &&
         poll(&wanted, 1, SILENCE_LIMIT_MS) > 0) {
    ssize_t count = read(input, answers + length, sizeof answers - 1 - length);
    if (count <= 0)
      return;
    length += (size_t)count;
    answers[length] = '\0';
  }
}

void __hive_run_symbolizer(const uintptr_t *addresses, unsigned count) {
  static char program[PATH_MAX];
  unread = answers;
  *unread = '\0';
  const char *tool = find_tool();
  if (!count || !tool ||
      readlink("/proc/self/exe", program, sizeof program - 1) < 0)
    return;

  enum { FIXED_ARGUMENTS = 4 };
  const char *arguments[FIXED_ARGUMENTS + HIVE_MAX_FRAMES + 1] = {
      tool, "--inlines", "--output-style=LLVM", "--no-debuginfod"};
  static char questions[32 << 10];
  size_t used = 0;
  for (unsigned i = 0; i < count && used < sizeof questions; i++) {
    struct hive_module module = __hive_find_module(addresses[i]);
    arguments[FIXED_ARGUMENTS + i] = questions + used;
    used +=
        1 + snprintf(questions + used, sizeof questions - used, "\"%s\" 0x%lx",
                     module.path && *module.path ? module.path : program,
                     addresses[i] - module.bias);
  }

  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return;
  pid_t child = spawn((char *const *)arguments, ends[1]);
  close(ends[1]);
  if (child > 0) {
    read_answers(ends[0]);
    /* If SIGCHLD is ignored, a finished child's number is already free. */
    if (waitpid(child, NULL, WNOHANG) == 0 && kill(child, SIGKILL) == 0)
      waitpid(child, NULL, 0);
  }
  close(ends[0]);
}

static const char *next_line(void) {
  char *line = unread, *end = strchr(line, '\n');
  if (!end)
    return NULL;
  *end = '\0';
  unread = end + 1;
  return strncmp(line, "??", 2) == 0 ? NULL : line;
}

/* "a.c:0:0" names a file, but no line in it. */
static bool has_line(const char *place) {
  size_t length = strlen(place), tail = strlen(":0:0");
  return length > tail && strcmp(place + length - tail, ":0:0") != 0;
}

struct hive_source __hive_next_source(void) {
  struct hive_source source;
  source.function = next_line();
  source.place = next_line();
  if (source.place && !has_line(source.place))
    source.place = NULL;
  source.is_inlined = *unread != '\n' && strchr(unread, '\n');
  if (*unread == '\n')
    unread++;
  return source;
}
