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
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define SILENCE_LIMIT_MS 60000
#define FIXED_ARGUMENTS 4
#define KEPT_DESCRIPTOR 200 /* Or above: out of the program's way. */

static struct {
  pid_t user; /* The one process that may ask it, or 0. */
  int socket;
  ino_t inode;
} kept;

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

/* Not fork: it would run the program's handlers and take libc's locks. With no
 * questions among `arguments`, it reads them from `channel` too. */
static pid_t spawn(const char *tool, const char *arguments[], int channel) {
  pid_t child = _Fork();
  if (child != 0)
    return child;
  /* The program may have closed its streams, so `channel` can be one of them.
   */
  dup2(channel, STDOUT_FILENO);
  fcntl(STDOUT_FILENO, F_SETFD, 0);
  int nothing = open("/dev/null", O_RDWR);
  dup2(arguments[FIXED_ARGUMENTS] ? nothing : STDOUT_FILENO, STDIN_FILENO);
  dup2(nothing, STDERR_FILENO);
  /* It must not hold the program's pipes open. */
  syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0);
  const char *fixed[FIXED_ARGUMENTS] = {
      tool, "--inlines", "--output-style=LLVM", "--no-debuginfod"};
  memcpy((void *)arguments, (const void *)fixed, sizeof fixed);
  execv(tool, (char *const *)arguments);
  _exit(127);
}

/* Returns whether all `count` of them came. */
static bool read_answers(int input, unsigned count) {
  struct pollfd wanted = {.fd = input, .events = POLLIN};
  size_t length = 0;
  while (count && length < sizeof answers - 1 &&
         poll(&wanted, 1, SILENCE_LIMIT_MS) > 0) {
    ssize_t size = read(input, answers + length, sizeof answers - 1 - length);
    if (size <= 0)
      break;
    for (; size--; length++)
      count -= count && length && memcmp(answers + length - 1, "\n\n", 2) == 0;
    answers[length] = '\0';
  }
  return !count;
}

static void ask_child(const char *tool, const char *arguments[],
                      unsigned count) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return;
  pid_t child = spawn(tool, arguments, ends[1]);
  close(ends[1]);
  if (child > 0) {
    read_answers(ends[0], count);
    /* If SIGCHLD is ignored, a finished child's number is already free. */
    if (waitpid(child, NULL, WNOHANG) == 0 && kill(child, SIGKILL) == 0)
      waitpid(child, NULL, 0);
  }
  close(ends[0]);
}

static ino_t inode_of(int file) {
  struct stat status;
  return fstat(file, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino
                                                               : 0;
}

void __hive_keep_symbolizer(void) {
  const char *tool = find_tool();
  int ends[2];
  if (!tool || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return;
  pid_t child = _Fork();
  if (child == 0) {
    setsid(); /* The terminal's signals are the program's to handle. */
    spawn(tool, (const char * [FIXED_ARGUMENTS + 1]){0}, ends[1]);
    _exit(0);
  }
  if (child > 0) {
    waitpid(child, NULL, 0);
    kept.socket = fcntl(ends[0], F_DUPFD_CLOEXEC, KEPT_DESCRIPTOR);
    kept.inode = inode_of(kept.socket);
    kept.user = kept.inode ? getpid() : 0;
  }
  close(ends[0]);
  close(ends[1]);
}

/* Returns false if there is none, or the program has closed its socket. */
static bool ask_kept(const char *questions[], unsigned count) {
  if (kept.user != getpid() || inode_of(kept.socket) != kept.inode)
    return false;
  for (const char **question = questions; *question; question++) {
    send(kept.socket, *question, strlen(*question), MSG_NOSIGNAL);
    send(kept.socket, "\n", 1, MSG_NOSIGNAL);
  }
  if (!read_answers(kept.socket, count)) {
    close(kept.socket);
    kept.user = 0;
  }
  return true;
}

void __hive_run_symbolizer(const uintptr_t *addresses, unsigned count) {
  static char program[PATH_MAX];
  unread = answers;
  *unread = '\0';
  if (!count || readlink("/proc/self/exe", program, sizeof program - 1) < 0)
    return;

  const char *arguments[FIXED_ARGUMENTS + HIVE_MAX_FRAMES + 1] = {0};
  static char questions[32 << 10];
  size_t used = 0;
  unsigned asked = 0;
  for (; asked < count && used < sizeof questions; asked++) {
    struct hive_module module = __hive_find_module(addresses[asked]);
    arguments[FIXED_ARGUMENTS + asked] = questions + used;
    used +=
        1 + snprintf(questions + used, sizeof questions - used, "\"%s\" 0x%lx",
                     module.path && *module.path ? module.path : program,
                     addresses[asked] - module.bias);
  }
  if (ask_kept(arguments + FIXED_ARGUMENTS, asked))
    return;
  const char *tool = find_tool();
  if (tool)
    ask_child(tool, arguments, asked);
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
