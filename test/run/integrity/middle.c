// The host jumps past a private function's check, into the middle of its code.
// That gives it no right. Under mte an unmasked host can forge the tag anyway,
// as mte/forged-tag.c shows.
//
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: %hive_cc -O2 %if mte %{ -fhive-mask-host %} %s -o %t
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t 2>&1 | FileCheck %s
//
// PLAIN: leaked 42
// CHECK-NOT: leaked
// CHECK: ERROR: Hive: access-violation

#include <hive.h>
#include <stdio.h>

PRI_VAR(1) static volatile int secret = 42;

PRI_FUN(1) __attribute__((noinline)) int read_at(const volatile int *address) {
  __asm__ volatile(".globl middle\nmiddle:" : "+r"(address));
  return *address;
}

PRI_ENTRY(1) const volatile int *find_secret(void) {
  const volatile int *volatile address = &secret;
  return read_at(address) == 42 ? address : NULL;
}

extern char middle[] __attribute__((visibility("hidden")));

int main(void) {
  int (*volatile function)(const volatile int *) = (void *)middle;
  printf("leaked %d\n", function(find_secret()));
}
