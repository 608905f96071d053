/* Formatted I/O. The host sees the text, and never the arguments. */
#include "runtime/domain/domain.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

HIVE_IMPORT(stdin);
HIVE_IMPORT(stdout);

struct text {
  char *bytes; /* `small`, or a block of the heap. */
  char small[512];
};

/* Returns the length, or -1. */
static int format_text(struct text *text, const char *format,
                       va_list arguments) {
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

static void release_text(struct text *text) {
  if (text->bytes != text->small)
    free(text->bytes);
}

int vfprintf(FILE *restrict stream, const char *restrict format,
             va_list arguments) {
  struct text text;
  int length = format_text(&text, format, arguments);
  if (length > 0 && fwrite(text.bytes, 1, length, stream) != (size_t)length)
    length = -1;
  release_text(&text);
  return length;
}

int vdprintf(int fd, const char *restrict format, va_list arguments) {
  struct text text;
  int length = format_text(&text, format, arguments);
  for (ssize_t done = 0, written; done < length; done += written) {
    written = write(fd, text.bytes + done, length - done);
    if (written < 0)
      length = -1;
  }
  release_text(&text);
  return length;
}

int vprintf(const char *restrict format, va_list arguments) {
  return vfprintf(host_stdout, format, arguments);
}

int vscanf(const char *restrict format, va_list arguments) {
  return vfscanf(host_stdin, format, arguments);
}

#define FORWARD_LIST(function, ...)                                            \
  va_list arguments;                                                           \
  va_start(arguments, format);                                                 \
  int result = function(__VA_ARGS__, arguments);                               \
  va_end(arguments);                                                           \
  return result

int printf(const char *restrict format, ...) { FORWARD_LIST(vprintf, format); }

int fprintf(FILE *restrict stream, const char *restrict format, ...) {
  FORWARD_LIST(vfprintf, stream, format);
}

int scanf(const char *restrict format, ...) { FORWARD_LIST(vscanf, format); }

int fscanf(FILE *restrict stream, const char *restrict format, ...) {
  FORWARD_LIST(vfscanf, stream, format);
}
