// gdb walks the stack through every kind of gate.
//
// The AArch64 machine has no gdb.
// UNSUPPORTED: arm-vm
//
// RUN: %hive_cc -fhive-kernel=debug -g -O0 %s -o %t && %backtrace stop %t | FileCheck %s
// RUN: %hive_cc -fhive-kernel=debug -g -O2 -fomit-frame-pointer \
// RUN:   -fno-optimize-sibling-calls %s -o %t
// RUN: %backtrace stop %t | FileCheck %s
//
// CHECK: #0 {{.*}}stop
// CHECK: in innermost
// CHECK: in callback
// CHECK: in second
// CHECK: in helper
// CHECK: in first
// CHECK: in main
// CHECK-NOT: Backtrace stopped

#include <hive.h>

#define KEPT __attribute__((noinline))

KEPT void stop(void) { __asm__ volatile(""); }
KEPT PRI_ENTRY(1) void innermost(void) { stop(); }
KEPT void callback(void) { innermost(); }
KEPT PRI_ENTRY(2) int second(int n) { return callback(), n; }
KEPT PRI_FUN(1) int helper(int n) { return second(n) + 1; }
KEPT PRI_ENTRY(1) int first(int n) { return helper(n) + 1; }

int main(int argc, char **argv) { return first(argc) - 3; }
