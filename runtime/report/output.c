#include "output.h"

#include "options.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define STALL_LIMIT_MS 5000

static int log_file = -1;
static char line[2 * PATH_MAX];
static size_t line_length;

static void write_all(int file, const char *text, size_t length) {
  while (length) {
    ssize_t written = write(file, text, length);
    if (written > 0) {
      text += written;
      length -= (size_t)written;
      continue;
    }
    /* A server may have made stderr non-blocking. */
    struct pollfd wanted = {.fd = file, .events = POLLOUT};
    if (written == 0 || errno != EAGAIN || poll(&wanted, 1, STALL_LIMIT_MS) < 1)
      return;
  }
}

static int open_log(void) {
  const char *prefix = __hive_options.log_path;
  if (strcmp(prefix, "stderr") == 0)
    return STDERR_FILENO;
  if (strcmp(prefix, "stdout") == 0)
    return STDOUT_FILENO;

  static char path[PATH_MAX + 16];
  (void)snprintf(path, sizeof path, "%s.%d", prefix, getpid());
  int file =
      open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600);
  if (file >= 0)
    return file;
  int length = snprintf(line, sizeof line,
                        "Hive: cannot open '%s' (%s); check log_path in "
                        "HIVE_OPTIONS\n",
                        path, strerror(errno));
  write_all(STDERR_FILENO, line, (size_t)length);
  return STDERR_FILENO;
}

void __hive_reopen_log(void) {
  /* The program may have given the descriptor to another file, so it stays. */
  log_file = -1;
  line_length = 0;
}

void __hive_print(const char *format, ...) {
  if (log_file < 0)
    log_file = open_log();

  /* With no floating point or wide strings, this neither locks nor allocates.
   */
  size_t room = sizeof line - line_length;
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(line + line_length, room, format, arguments);
  va_end(arguments);
  if (length <= 0)
    return;

  if ((size_t)length < room) {
    line_length += (size_t)length;
  } else {
    line_length = sizeof line;
    line[line_length - 1] = '\n';
  }
  if (line[line_length - 1] == '\n') {
    write_all(log_file, line, line_length);
    line_length = 0;
  }
}
