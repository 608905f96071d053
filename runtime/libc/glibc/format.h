/* printf's formats, as glibc reads them. */
#ifndef HIVE_GLIBC_FORMAT_H
#define HIVE_GLIBC_FORMAT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

enum format_flag {
  FORMAT_ALTERNATE = 1, /* The order of FORMAT_FLAGS. */
  FORMAT_GROUP = 2,
  FORMAT_PLUS = 4,
  FORMAT_SPACE = 8,
  FORMAT_LEFT = 16,
  FORMAT_ZERO = 32,
  FORMAT_LOCAL_DIGITS = 64,
};
#define FORMAT_FLAGS "#'+ -0I"

/* What a width, a precision or a value comes from, if not argument N. */
enum { NO_ARGUMENT = 0, NEXT_ARGUMENT = -1 };

/* One conversion specification. */
struct directive {
  unsigned flags;
  int width, precision; /* No precision is -1. */
  int width_from, precision_from, value_from;
  unsigned char size; /* Of an integer, in bytes. */
  bool long_double;
  char conversion;
};

union argument {
  unsigned long integer;
  void *pointer;
  double real;
  long double long_real;
};

/* Reads the directive after a '%'. Returns its end, or NULL and sets errno. */
const char *hive_parse_directive(const char *text, struct directive *directive);

/* Where text goes. What exceeds `room` is only counted. */
struct output {
  char *text;
  size_t room, length;
};

void hive_output(struct output *output, const char *text, size_t length);

/* Returns false, and sets errno, on failure. */
bool hive_convert(struct output *output, struct directive directive,
                  const union argument *value);

#endif
