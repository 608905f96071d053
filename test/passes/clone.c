// RUN: %lower -O0 %s | FileCheck %s --implicit-check-not='@only_inside(' --implicit-check-not=@stays.hive

#include <hive.h>

// A pointer stays the original's, and a route leads to the clone.
// CHECK: @table = internal constant [1 x ptr] [ptr @by_pointer]
// CHECK: { ptr @by_pointer, ptr @__hive_party.hive.1, ptr @by_pointer.hive.1 }, section ".hive.routes"
static int by_pointer(void) { return 1; }
static int (*const table[])(void) = {by_pointer};

static int only_inside(void) { return 2; }
static int shared(void) { return 3; }
HIVE_HOST static int stays(void) { return 4; }

// CHECK-LABEL: define {{.*}} @one(
// CHECK: call i32 @only_inside.hive.1()
// CHECK: call i32 @shared.hive.1()
// CHECK: call i32 @stays.out.{{[0-9]+}}.hive.1()
PRI_FUN(1) int one(int i) {
  return only_inside() + shared() + stays() + table[i]();
}

// CHECK-LABEL: define {{.*}} @two(
// CHECK: call i32 @shared.hive.2()
PRI_FUN(2) int two(void) { return shared(); }

// CHECK-LABEL: define {{.*}} @host(
// CHECK: call i32 @shared()
int host(void) { return shared(); }

// CHECK-DAG: define internal i32 @shared.hive.1() {{.*}} section ".text.hive.1.shared"
// CHECK-DAG: define internal i32 @shared.hive.2() {{.*}} section ".text.hive.2.shared"
