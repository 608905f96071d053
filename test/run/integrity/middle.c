// The host jumps past a private function's check, into the middle of its code.
// That gives it no right. Under mte it can forge the tag itself, and
// mte/forged-tag.c has that.
//
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: %hive_cc -O2 %s -o %t
// RUN: env HIVE_OPTIONS=symbolize=0 sh -c '! %run %t' 2>&1 | FileCheck %s --allow-empty
//
// PLAIN: leaked 42
// CHECK-NOT: leaked

#include <hive.h>
#include <stdio.h>

PRI_VAR(1) static volatile int secret = 42;

PRI_ENTRY(1) __attribute__((noinline)) int read_secret(void) {
  __asm__ volatile(".globl middle\nmiddle:");
  return secret;
}

extern char middle[] __attribute__((visibility("hidden")));

int main(void) {
  int (*volatile function)(void) = (int (*)(void))middle;
  if (read_secret() == 42)
    printf("leaked %d\n", function());
}
