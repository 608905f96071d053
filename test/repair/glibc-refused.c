// If glibc's code cannot be changed, the program does not start.
// RUN: %x86_cc %s -Wl,--wrap=mremap -o %t
// RUN: not %x86_run %t 2>&1 | FileCheck %s --implicit-check-not=started
// CHECK: ERROR: Hive: start-up-failed
// CHECK: cannot replace glibc's wrpkru and xrstor

#include <hive.h>
#include <stdio.h>
#include <sys/mman.h>

void *__wrap_mremap(void) { return MAP_FAILED; }

PRI_ENTRY(one) void enter(void) {}

int main(void) {
  puts("started");
  enter();
}
