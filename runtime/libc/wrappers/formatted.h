/* Text that is formatted in the domain, on its way to the host. */
#ifndef HIVE_FORMATTED_H
#define HIVE_FORMATTED_H

#include <stdarg.h>

struct text {
  char *bytes; /* `small`, a block of the heap, or NULL after a failure. */
  char small[512];
};

/* Returns the length, or -1. Either way the text must be released. */
int hive_format_text(struct text *text, const char *format, va_list arguments);
void hive_release_text(struct text *text);

/* The body of a variadic function whose last parameter is `format`. */
#define FORWARD_LIST(function, ...)                                            \
  va_list arguments;                                                           \
  va_start(arguments, format);                                                 \
  int result = function(__VA_ARGS__, arguments);                               \
  va_end(arguments);                                                           \
  return result

#endif
