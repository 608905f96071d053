// A machine without MTE gets an error, and never an unprotected run.
//
// RUN: %hive_cc %s -o %t
// RUN: not qemu-aarch64 -cpu neoverse-n1 %t 2>&1 | FileCheck %s --implicit-check-not=ran
//
// CHECK: ERROR: Hive: unsupported-machine
// CHECK: Memory Tagging Extension

#include <hive.h>
#include <stdio.h>

PRI_ENTRY(1) void entry(void) {}

int main(void) {
  puts("main ran");
  entry();
}
