// What a domain left in padding, or in the rest of a register, stays there.
// RUN: %hive_cc -O0 -DHIVE_DISABLE %s -o %t && %run %t | FileCheck %s --check-prefix=PLAIN
// RUN: %hive_cc -O0 %s -o %t && %run %t | FileCheck %s --implicit-check-not=leaked
// RUN: %hive_cc -O2 %s -o %t && %run %t | FileCheck %s --implicit-check-not=leaked

// PLAIN: large leaked as a result
// PLAIN: large leaked as an argument
// PLAIN: large leaked to a domain
// PLAIN: large leaked in a va_list
// PLAIN: fields leaked as a result
// PLAIN: six leaked in a register
// CHECK: done

#include <hive.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SECRET = 0xa5 };

typedef struct {
  char first;
  long last;
} small;
typedef struct {
  char first;
  long middle[3];
  char last;
} large;
typedef struct {
  unsigned first : 3, : 20, last : 1;
  unsigned : 0, : 32;
} fields;
typedef struct {
  long double first, last;
} extended;
typedef union {
  small inner[2];
  struct {
    char first;
    long last;
  };
} nested;

// A run is too long to come about by chance.
static int has_secret(const volatile void *object, size_t size, size_t run) {
  const volatile unsigned char *bytes = object;
  size_t found = 0;
  for (size_t i = 0; i < size && found < run; i++)
    found = bytes[i] == SECRET ? found + 1 : 0;
  return found == run;
}

static void report(int leaked, const char *name, const char *how) {
  if (leaked)
    printf("%s leaked %s\n", name, how);
}

__attribute__((noinline)) static void spill(volatile void *to, size_t size) {
  for (volatile unsigned char *byte = to; size--;)
    *byte++ = SECRET;
}

#define SEEN(value) has_secret(&(value), sizeof(value), 4)

// `fill` gives every member a value, and leaves the secret in the padding.
#define CHECK(type, fill)                                                      \
  int type##_out(type value) { return SEEN(value); }                           \
  PRI_ENTRY(2) int type##_across(type value) { return SEEN(value); }           \
  int type##_list(va_list list) {                                              \
    type value = va_arg(list, type);                                           \
    return SEEN(value);                                                        \
  }                                                                            \
  PRI_FUN(1) int type##_lend(int unused, ...) {                                \
    va_list list;                                                              \
    va_start(list, unused);                                                    \
    int leaked = type##_list(list);                                            \
    va_end(list);                                                              \
    return leaked;                                                             \
  }                                                                            \
  PRI_ENTRY(1) type type##_make(int send) {                                    \
    type value;                                                                \
    spill(&value, sizeof value);                                               \
    value.first = value.last = 1;                                              \
    fill;                                                                      \
    if (send) {                                                                \
      report(type##_out(value), #type, "as an argument");                      \
      report(type##_across(value), #type, "to a domain");                      \
      report(type##_lend(0, value), #type, "in a va_list");                    \
    }                                                                          \
    return value;                                                              \
  }                                                                            \
  static void check_##type(void) {                                             \
    type value = type##_make(0);                                               \
    report(SEEN(value), #type, "as a result");                                 \
    type##_make(1);                                                            \
  }

CHECK(small, )
CHECK(large, memset(value.middle, 0, sizeof value.middle))
CHECK(fields, )
CHECK(extended, )
CHECK(nested, value.inner[1].first = value.inner[1].last = 1)

// These have no padding, but are smaller than the registers that carry them.
// The host reads those whole, by defining its function with another type.
typedef struct {
  _Float16 parts[3];
} six_halves;
typedef struct {
  short parts[3];
} six_shorts;
#ifdef __x86_64__
typedef six_halves six;
typedef double whole;
#else
typedef six_shorts six;
typedef long whole;
#endif

int read_register(whole value) { return has_secret((char *)&value + 6, 2, 2); }

PRI_FUN(1) __attribute__((noinline)) static void dirty_stack(void) {
  char frame[512];
  spill(frame, sizeof frame);
}

PRI_FUN(1) __attribute__((noinline)) static int pass(int (*to)(six)) {
  // This puts the compiler's temporary well inside the last frame.
  volatile char spacer[64];
  static six value;
  return to(value);
}

PRI_ENTRY(1) void check_register(int (*to)(six)) {
  dirty_stack();
  report(pass(to), "six", "in a register");
}

int main(void) {
  check_small();
  check_large();
  check_fields();
  check_extended();
  check_nested();
  check_register((int (*)(six))read_register);
  puts("done");
}
