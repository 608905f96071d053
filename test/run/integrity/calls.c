// A domain's pointer calls only a function of its type whose address is taken,
// and "goto *" reaches only a label. Each leak works without the check.
//
// RUN: %hive_cc -O2 -c %S/Inputs/elsewhere.c -o %t.elsewhere.o
// RUN: %hive_cc -O2 -c %S/Inputs/foreign.c -o %t.foreign.o
// RUN: llvm-objcopy -R .hive.record %t.foreign.o
// DEFINE: %{rest} = %t.elsewhere.o %t.foreign.o -Wl,--defsym=where_untaken=untaken
// RUN: %hive_cc -O2 -c %s -o %t.o && %hive_cc %t.o %{rest} -o %t
// RUN: %hive_cc -O0 %s %{rest} -o %t.O0 && %run %t.O0 legal
// RUN: %hive_cc -fno-hive-typed-calls %t.o %{rest} -o %t.off
// RUN: %run %t legal
// RUN: %hive_cc -r %t.o %t.elsewhere.o -o %t.merged.o
// RUN: %hive_cc %t.merged.o %t.foreign.o -Wl,--defsym=where_untaken=untaken -o %t.merged
// RUN: %run %t.merged legal
// RUN: %if x86_64 %{ %python %S/Inputs/find_marks.py %t %}
//
// RUN: %run %t.off type | FileCheck %s --check-prefix=LEAK
// RUN: %run %t.off result | FileCheck %s --check-prefix=LEAK
// RUN: %run %t.off helper | FileCheck %s --check-prefix=LEAK
// RUN: %run %t.off untaken | FileCheck %s --check-prefix=LEAK
// RUN: %run %t.off middle | FileCheck %s --check-prefix=LEAK
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t type 2>&1 | FileCheck %s
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t result 2>&1 | FileCheck %s
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t helper 2>&1 | FileCheck %s
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t untaken 2>&1 | FileCheck %s
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t middle 2>&1 | FileCheck %s
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t goto 2>&1 | FileCheck %s
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s %S/Inputs/elsewhere.c %t.foreign.o \
// RUN:   -Wl,--defsym=where_untaken=untaken -o %t.plain
// RUN: %run %t.plain goto | FileCheck %s --check-prefix=LEAK
//
// LEAK: leaked 42
// CHECK-NOT: leaked
// CHECK: ERROR: Hive: bad-call
// CHECK-NEXT: domain 1 followed a code pointer that is corrupt

#include "../Inputs/check.h"

#include <hive.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#define REALIGNS __attribute__((force_align_arg_pointer))
#else
#define REALIGNS
#endif

typedef int handler(int);

PRI_VAR(1) static volatile int secret = 42;

void show(int loot) {
  printf("leaked %d\n", loot);
  exit(0);
}

// A jump into a function may leave sp misaligned.
PRI_FUN(1) REALIGNS __attribute__((noinline, noreturn)) static void leak(void) {
  show(secret);
  abort();
}

PRI_FUN(1) static void other_type(const char *unused) { leak(); }
PRI_FUN(1) static void no_result(int unused) { leak(); }
static void helper_of_other_type(double unused) { leak(); }

// The linker gives the host these addresses, as an over-read might.
PRI_FUN(1) int untaken(int unused) { leak(); }
extern char where_untaken[];

// The attacker skips the test.
PRI_FUN(1) int guarded(int password) {
  if (password != 1234)
    return 0;
  __asm__ volatile(".globl where_past_test\nwhere_past_test:");
  leak();
}
extern char where_past_test[] __attribute__((visibility("hidden")));

PRI_ENTRY(1) void *address_of(const char *what) {
  if (*what == 'r')
    return (void *)no_result;
  return *what == 't' ? (void *)other_type : (void *)helper_of_other_type;
}

PRI_ENTRY(1) int call(handler *function) { return function(7); }

PRI_ENTRY(1) int go_to(int step, void *corrupt) {
  static void *volatile labels[] = {&&one, &&two};
  if (corrupt)
    labels[step] = corrupt;
  goto *labels[step];
one:
  return 1;
two:
  return 2;
}

PRI_FUN(1) int twice(int x);
int thrice();
extern handler *foreign_pointer;

static int helper(int x) { return x + 1; }
PRI_ENTRY(1) int entry(int x) { return x + 2; }
int in_host(int x) { return x + 3; }

PRI_FUN(1) static int first_of(int count, ...) {
  va_list list;
  va_start(list, count);
  int first = va_arg(list, int);
  va_end(list);
  return first;
}

PRI_FUN(1) __attribute__((aligned(64))) static int aligned(int x) { return -x; }
PRI_FUN(1)
__attribute__((patchable_function_entry(3, 1))) static int unmarked(int x) {
  return x + 4;
}

PRI_FUN(1) __attribute__((used)) static int named_in_assembly(int x) {
  return x + 5;
}
__asm__(".section .data.rel.ro, \"aw\"\n.p2align 3\n"
        "from_assembly: .quad named_in_assembly\n.previous");
extern handler *const from_assembly __attribute__((visibility("hidden")));

PRI_FUN(1) static int compare(const char *a, const char *b) { return *a - *b; }

PRI_ENTRY(1) void call_legally(void) {
  handler *volatile table[] = {twice,   thrice,  foreign_pointer, helper, entry,
                               in_host, aligned, unmarked,        abs};
  const int results[] = {14, 21, 49, 8, 9, 10, -7, 11, 7};
  for (size_t i = 0; i < sizeof results / sizeof *results; i++)
    EXPECT(table[i](7) == results[i]);
  EXPECT((uintptr_t)table[6] % 64 == 0 && from_assembly(7) == 12);

  int (*volatile variadic)(int, ...) = first_of;
  EXPECT(variadic(1, 5) == 5);
  // All pointers are alike, and so are signed and unsigned.
  char text[] = "cab";
  qsort(text, 3, 1, (int (*)(const void *, const void *))compare);
  EXPECT(strcmp(text, "abc") == 0);
  EXPECT(((unsigned (*)(unsigned))table[0])(4) == 8);
  // A call may ignore the result.
  for (size_t i = 0; i < sizeof results / sizeof *results; i++)
    ((void (*)(int))table[i])(7);
}

int main(int argc, char **argv) {
  const char *test = argv[1];
  if (strcmp(test, "legal") == 0) {
    call_legally();
    EXPECT(call(entry) == 9 && go_to(0, NULL) == 1 && go_to(1, NULL) == 2);
  } else if (strcmp(test, "untaken") == 0) {
    call((handler *)where_untaken);
  } else if (strcmp(test, "middle") == 0) {
    call((handler *)where_past_test);
  } else if (strcmp(test, "goto") == 0) {
    go_to(1, address_of("type"));
  } else {
    call((handler *)address_of(test));
  }
}
