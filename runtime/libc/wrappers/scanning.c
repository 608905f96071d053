/* Formatted input, which is parsed in the domain. */
#include "runtime/domain/domain.h"
#include "runtime/libc/wrappers/formatted.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

HIVE_IMPORT(stdin);

/* In musl/streams.c. */
int hive_scan_stream(FILE *stream, const char *format, va_list arguments);

#ifdef __GLIBC__
int __musl_vsscanf(const char *text, const char *format, va_list arguments);

/* Rewrites what only glibc reads: "q", "L" for "ll", and the flags "'" and "I".
 * The result is less than twice as long. */
static const char *translate(const char *format, char *result) {
  char *out = result;
  while (*format) {
    if ((*out++ = *format++) != '%')
      continue;
    for (; *format && strchr("0123456789$*m'I", *format); format++)
      if (*format != '\'' && *format != 'I')
        *out++ = *format;
    bool long_long = format[0] == 'l' && format[1] == 'l';
    if (long_long || *format == 'q' || *format == 'L') {
      format += 1 + long_long;
      out = stpcpy(out, strchr("aAeEfFgG", *format) ? "L" : "ll");
    } else if (*format == 'l') {
      *out++ = *format++;
    }
    size_t length = *format != '\0';
    if (*format == '[') {
      length += format[length] == '^';
      length += format[length] == ']';
      length += strcspn(format + length, "]");
    }
    out = mempcpy(out, format, length);
    format += length;
  }
  *out = '\0';
  return result;
}

/* A mismatch leaves errno alone, where musl has EINVAL. */
#define SCAN(scan, source)                                                     \
  char translated[2 * strlen(format) + 1];                                     \
  int before = errno;                                                          \
  int result = scan(source, translate(format, translated), arguments);         \
  if (errno == EINVAL)                                                         \
    errno = before;                                                            \
  return result

/* glibc's headers choose a name by the version of C. */
#define NAMES(name)                                                            \
  HIVE_ALIAS(name, hive_##name);                                               \
  HIVE_ALIAS(__isoc99_##name, hive_##name);                                    \
  HIVE_ALIAS(__isoc23_##name, hive_##name)

int hive_vsscanf(const char *text, const char *format, va_list arguments) {
  SCAN(__musl_vsscanf, text);
}
NAMES(vsscanf);

int hive_sscanf(const char *text, const char *format, ...) {
  FORWARD_LIST(hive_vsscanf, text, format);
}
NAMES(sscanf);
#else
#define SCAN(scan, source) return scan(source, format, arguments)
#define NAMES(name) HIVE_ALIAS(name, hive_##name)
#endif

int hive_vfscanf(FILE *stream, const char *format, va_list arguments) {
  SCAN(hive_scan_stream, stream);
}
NAMES(vfscanf);

int hive_vscanf(const char *format, va_list arguments) {
  return hive_vfscanf(host_stdin, format, arguments);
}
NAMES(vscanf);

int hive_fscanf(FILE *stream, const char *format, ...) {
  FORWARD_LIST(hive_vfscanf, stream, format);
}
NAMES(fscanf);

int hive_scanf(const char *format, ...) { FORWARD_LIST(hive_vscanf, format); }
NAMES(scanf);
