// A trusted leaf's buffer of a known size gets an ordinary guard, or none.
//
// REQUIRES: x86-64-host
// RUN: %x86_cc -O1 -S -emit-llvm %s -o - | FileCheck %s

#include <hive.h>

HIVE_DOMAIN(c, HIVE_INSTANCES);
HIVE_TRUSTED_LEAF PRI_FUN(c) void fill(HIVE_OUT(size) char *to, long size);
PRI_VAR(c) static char own[32];

// CHECK-LABEL: define {{.*}} @within(
// CHECK-NOT: call {{.*}}@__hive_{{check|refuse}}
PRI_FUN(c) void within(void) { fill(own + 16, 16); }

// CHECK-LABEL: define {{.*}} @beyond(
// CHECK: call {{.*}}@__hive_check_range
PRI_FUN(c) void beyond(void) { fill(own, 1000); }

// CHECK-LABEL: define {{.*}} @small(
// CHECK-NOT: @__hive_check
// CHECK: call {{.*}}@__hive_refuse
PRI_FUN(c) void small(char *to) { fill(to, 16); }

// CHECK-LABEL: define {{.*}} @unknown(
// CHECK: call {{.*}}@__hive_check_own
PRI_FUN(c) void unknown(long size) { fill(own, size); }
