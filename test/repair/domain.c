// Compiled C, in the host and in two domains, whose stubs must stay with them.
// RUN: %same -O0 %s | FileCheck %s
// RUN: %same -O2 %s | FileCheck %s
// RUN: %same -O2 -flto -static-pie -s -Wl,--gc-sections %s | FileCheck %s
// RUN: %same -O2 -g -fcf-protection -Wl,--icf=all,-x %s | FileCheck %s
// CHECK-DAG: in in_host were repaired
// CHECK-DAG: in in_one{{.*}} were repaired
// CHECK-DAG: in in_two{{.*}} were repaired
//
// The same input gives the same program.
// RUN: %x86_cc -O2 -g -fcf-protection -Wl,--icf=all,-x %s -o %t.again
// RUN: cmp %t %t.again
//
// A report from a stub leads back to the function.
// RUN: not %x86_run %t steal 2>&1 | FileCheck %s --check-prefix=REPORT
// REPORT: ERROR: Hive: access-violation
// REPORT: in_two
// REPORT: main

#include <hive.h>
#include <stdio.h>

PRI_VAR(one) static volatile int own;

__attribute__((noinline)) int in_host(int x) { return x * 0xef010f; }

PRI_ENTRY(one) __attribute__((noinline)) volatile int *in_one(int *x) {
  own = 0x28ae0f;
  *x ^= own;
  return &own;
}

PRI_ENTRY(two) __attribute__((noinline)) void in_two(volatile int *x) {
  *x = 0xef010f;
}

int main(int argc, char **argv) {
  int first = in_host(argc), second;
  volatile int *private = in_one(&first);
  in_two(argc > 1 ? private : &second);
  printf("%x %x\n", first, second);
}
