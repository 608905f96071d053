// No pointer reaches a return address, not even in the domain that owns it.
//
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 %s -o %t
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: not %run %t 2>&1 | FileCheck %s
//
// PLAIN: found the return address
// CHECK: ERROR: Hive: access-violation
// CHECK: control stack

#include <hive.h>
#include <stdint.h>
#include <stdio.h>

PRI_ENTRY(1) void search(void) {
  uintptr_t return_address;
  volatile uintptr_t *sp;
  __asm__ volatile("mov %0, sp; mov %1, x30" : "=r"(sp), "=r"(return_address));
  for (int i = 0; i < 4; i++)
    if (sp[i] == return_address)
      puts("found the return address");
}

int main(void) { search(); }
