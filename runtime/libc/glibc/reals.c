/* Conversions of reals. Unlike musl, glibc leaves errno alone when there is no
 * number, and gives a NaN its sign. */
#include "runtime/domain/domain.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): these take types. */
#define CONVERSION(type, name)                                                 \
  extern __typeof__(name) __musl_##name;                                       \
  type name(const char *restrict text, char **restrict end) {                  \
    int before = errno;                                                        \
    char *stop;                                                                \
    type value = __musl_##name(text, &stop);                                   \
    if (stop == text)                                                          \
      errno = before;                                                          \
    if (value != value && memchr(text, '-', strcspn(text, "nN")))              \
      value = -value;                                                          \
    if (end)                                                                   \
      *end = stop;                                                             \
    return value;                                                              \
  }                                                                            \
  HIVE_ALIAS(name##_l, name)
/* NOLINTEND(bugprone-macro-parentheses) */

CONVERSION(float, strtof);
CONVERSION(double, strtod);
CONVERSION(long double, strtold);
HIVE_ALIAS(strtof32, strtof);
HIVE_ALIAS(strtof64, strtod);

double wcstof64(const wchar_t *text, wchar_t **end) {
  return wcstod(text, end);
}

double atof(const char *text) { return strtod(text, NULL); }

int strfromd(char *text, size_t size, const char *format, double value) {
  return snprintf(text, size, format, value);
}

HIVE_ALIAS(strfromf64, strfromd);

int strfromf(char *text, size_t size, const char *format, float value) {
  return strfromd(text, size, format, value);
}

/* The format is "%", perhaps a precision, and a letter. */
int strfroml(char *text, size_t size, const char *format, long double value) {
  char with_length[] = "%.*L?";
  *strchr(with_length, '?') = format[strlen(format) - 1];
  int precision = format[1] == '.' ? (int)strtol(format + 2, NULL, 10) : -1;
  return snprintf(text, size, with_length, precision, value);
}
