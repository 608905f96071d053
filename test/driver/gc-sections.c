// --gc-sections drops what nobody uses from a domain, as from the host.

// RUN: %hive_cc -O2 -ffunction-sections -fdata-sections -Wl,--gc-sections %s -o %t
// RUN: %run %t
// RUN: llvm-nm %t | FileCheck %s --implicit-check-not=spare
// CHECK: wanted.hive.1

#include <hive.h>

PRI_VAR(1) int wanted_value = 3;
PRI_VAR(1) int spare_value = 4;
PRI_FUN(1) __attribute__((noinline)) int wanted(void) { return wanted_value; }
PRI_FUN(1) int spare_function(void) { return spare_value; }
PRI_ENTRY(1) int get(void) { return wanted(); }
int spare_in_host(void) { return 5; }

int main(void) { return get() != 3; }
