// Variadic functions as entries, private functions, helpers and calls out.
// RUN: %every_level %t %s

#include <assert.h>
#include <hive.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct pair {
  long low, high;
};
struct large {
  long words[8];
};

static double add_list(const char *kinds, va_list list) {
  double total = 0;
  for (; *kinds; kinds++)
    if (*kinds == 'i')
      total += va_arg(list, int);
    else if (*kinds == 'd')
      total += va_arg(list, double);
    else if (*kinds == 'L')
      total += va_arg(list, long double);
    else if (*kinds == 'w')
      total += va_arg(list, __int128) >> 64;
    else if (*kinds == 'p')
      total += va_arg(list, struct pair).high;
    else
      total += va_arg(list, struct large).words[7];
  return total;
}

#define ADDER(name, placement)                                                 \
  placement double name(const char *kinds, ...) {                              \
    va_list list, again;                                                       \
    va_start(list, kinds);                                                     \
    va_copy(again, list);                                                      \
    double total = add_list(kinds, list);                                      \
    assert(add_list(kinds, again) == total);                                   \
    va_end(again);                                                             \
    va_end(list);                                                              \
    return total;                                                              \
  }

ADDER(add_in_host, extern)
ADDER(add_in_helper, static)
ADDER(add_in_private, PRI_FUN(1))
ADDER(add_in_first, PRI_ENTRY(1))
ADDER(add_in_second, PRI_ENTRY(2))

// Both kinds of register overflow to the stack.
#define EXERCISE(add)                                                          \
  do {                                                                         \
    assert(add("") == 0);                                                      \
    assert(add("iwLp", 1, (__int128)2 << 64, 3.0L, (struct pair){0, 4}) ==     \
           10);                                                                \
    assert(add("idididididididididid", 1, .5, 2, .5, 3, .5, 4, .5, 5, .5, 6,   \
               .5, 7, .5, 8, .5, 9, .5, 10, .5) == 60);                        \
  } while (0)

PRI_ENTRY(1) void from_domain(void) {
  EXERCISE(add_in_helper);
  EXERCISE(add_in_private);
  EXERCISE(add_in_first);
  EXERCISE(add_in_second);
  EXERCISE(add_in_host);
  assert(add_in_private("li", (struct large){.words[7] = 5}, 1) == 6);

  double (*volatile indirect)(const char *, ...) = add_in_private;
  EXERCISE(indirect);
  indirect = add_in_first;
  EXERCISE(indirect);
  indirect = add_in_host;
  EXERCISE(indirect);
}

PRI_ENTRY(1) double add_host_list(const char *kinds, va_list list) {
  return add_list(kinds, list);
}

static double forward(const char *kinds, ...) {
  va_list list;
  va_start(list, kinds);
  double total = add_host_list(kinds, list);
  va_end(list);
  return total;
}

PRI_ENTRY(1) void print(const char *format, ...) {
  char text[64];
  va_list list;
  va_start(list, format);
  vsnprintf(text, sizeof text, format, list);
  va_end(list);
  assert(strcmp(text, "7 x 2.50") == 0);
  printf("%s, %zu bytes\n", text, strlen(text));
}

int main(void) {
  EXERCISE(add_in_helper);
  EXERCISE(add_in_first);
  EXERCISE(forward);
  assert(add_in_first("li", (struct large){.words[7] = 5}, 1) == 6);
  double (*volatile indirect)(const char *, ...) = add_in_second;
  EXERCISE(indirect);
  from_domain();
  print("%d %s %.2f", 7, "x", 2.5);
}
