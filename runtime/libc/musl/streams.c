/* Glue that needs the inside of musl's FILE, and is compiled like musl. */
#include "../streams.h"
#include "stdio_impl.h"

#include <stdarg.h>

/* Private FILEs live on one thread's stack. */
int __lockfile(FILE *file) { return 0; }
void __unlockfile(FILE *file) {}

/* No private FILE outlives the call that made it, so exit has none to flush. */
void __stdio_exit_needed(void) {}

/* Takes one character at a time from the host's stream, and leaves it in the
 * buffer so that the scanner can put it back. */
static size_t read_one(FILE *file, unsigned char *out, size_t size) {
  int character = getc(file->cookie);
  if (character == EOF) {
    file->flags |= F_EOF;
    return 0;
  }
  *out = *file->buf = character;
  file->rpos = file->rend = file->buf + 1;
  return 1;
}

int hive_scan_stream(FILE *stream, const char *format, va_list arguments) {
  unsigned char buffer[UNGET + 1];
  FILE file = {.buf = buffer + UNGET,
               .buf_size = 1,
               .cookie = stream,
               .read = read_one,
               .lock = -1};
  hive_lock_stream(stream);
  int result = __musl_vfscanf(&file, format, arguments);
  if (file.rpos != file.rend)
    ungetc(*file.rpos, stream);
  hive_unlock_stream(stream);
  return result;
}
