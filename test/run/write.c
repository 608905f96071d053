// A stranger's write is stopped like its read.
//
// The report of a guard does not say whether the access was a write.
// UNSUPPORTED: as-instances && pku
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 %s -o %t
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: %run %t.plain domain | FileCheck %s --check-prefix=PLAIN
// RUN: not %run %t 2>&1 | FileCheck %s
// RUN: not %run %t domain 2>&1 | FileCheck %s
//
// PLAIN: admin 1
// CHECK: ERROR: Hive: access-violation
// CHECK: WRITE
// CHECK: is_admin

#include <hive.h>
#include <stdio.h>

PRI_VAR(1) static volatile int is_admin;
PRI_ENTRY(1) volatile int *where(void) { return &is_admin; }
PRI_ENTRY(1) int admin(void) { return is_admin; }
PRI_ENTRY(2) void overwrite(volatile int *flag) { *flag = 1; }

int main(int argc, char **argv) {
  if (argc > 1)
    overwrite(where());
  else
    *where() = 1;
  printf("admin %d\n", admin());
}
