/* Formatted output. The host sees the text, and never the arguments. */
#include "runtime/libc/wrappers/formatted.h"

#include "runtime/domain/domain.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

HIVE_IMPORT(stdout);

int hive_format_text(struct text *text, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  text->bytes = text->small;
  int length = vsnprintf(text->small, sizeof text->small, format, copy);
  va_end(copy);
  if (length < (int)sizeof text->small)
    return length;
  text->bytes = malloc(length + 1U);
  if (!text->bytes)
    return -1;
  /* A string in shared memory may have changed in between. */
  int again = vsnprintf(text->bytes, length + 1U, format, arguments);
  return again < length ? again : length;
}

void hive_release_text(struct text *text) {
  if (text->bytes != text->small)
    free(text->bytes);
}

int vfprintf(FILE *restrict stream, const char *restrict format,
             va_list arguments) {
  struct text text;
  int length = hive_format_text(&text, format, arguments);
  if (length > 0 && fwrite(text.bytes, 1, length, stream) != (size_t)length)
    length = -1;
  hive_release_text(&text);
  return length;
}

int vdprintf(int fd, const char *restrict format, va_list arguments) {
  struct text text;
  int length = hive_format_text(&text, format, arguments);
  for (ssize_t done = 0, written; done < length; done += written) {
    written = write(fd, text.bytes + done, length - done);
    if (written < 0)
      length = -1;
  }
  hive_release_text(&text);
  return length;
}

int vprintf(const char *restrict format, va_list arguments) {
  return vfprintf(host_stdout, format, arguments);
}

int printf(const char *restrict format, ...) { FORWARD_LIST(vprintf, format); }

int fprintf(FILE *restrict stream, const char *restrict format, ...) {
  FORWARD_LIST(vfprintf, stream, format);
}
