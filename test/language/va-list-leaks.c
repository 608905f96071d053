// A va_list gives away only the arguments that are left in it, for one call.
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 %s -o %t
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: not %run %t 2>&1 | FileCheck %s --implicit-check-not=4711

// PLAIN: next 1, earlier 4711
// PLAIN: forged 4711
// CHECK: next 1, earlier 0
// CHECK: afterwards 0
// CHECK: ERROR: Hive:

#include <hive.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Where the next integer is, and how to make a list whose next one is anywhere.
#ifdef __x86_64__
struct list {
  unsigned gp_offset, fp_offset;
  char *stack, *registers;
};
#define NEXT(list) ((list).registers + (list).gp_offset)
#define POINTING_TO(address) {.registers = (char *)(address)}
#else
struct list {
  char *stack, *gr_top, *vr_top;
  int gr_offs, vr_offs;
};
#define NEXT(list)                                                             \
  ((list).gr_offs < 0 ? (list).gr_top + (list).gr_offs : (list).stack)
#define POINTING_TO(address) {.stack = (char *)(address)}
#endif

union view {
  va_list list;
  struct list fields;
};

PRI_VAR(1) static long secret = 4711;
static const volatile long *next;

void inspect(va_list list) {
  union view view;
  va_copy(view.list, list);
  next = (const long *)NEXT(view.fields);
  printf("next %ld, earlier %ld\n", next[0], next[-1]);
  va_end(view.list);
}

PRI_FUN(1) static void pass_on_the_rest(int unused, ...) {
  va_list list;
  va_start(list, unused);
  va_arg(list, long);
  inspect(list);
  va_end(list);
}

PRI_ENTRY(1) long *lend(void) {
  pass_on_the_rest(0, secret, 1L);
  return &secret;
}

PRI_ENTRY(1) long first(va_list list) { return va_arg(list, long); }

int main(void) {
  union view forged = {.fields = POINTING_TO(lend())};
  printf("afterwards %ld\n", *next);
  fflush(stdout);
  printf("forged %ld\n", first(forged.list));
}
