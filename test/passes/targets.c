// Only a function whose address is taken has its type's mark.
//
// RUN: %lower -O1 %s | FileCheck %s --implicit-check-not='@called({{.*}} prefix'
// RUN: %lower -O1 -Xclang -plugin-arg-hive -Xclang untyped-calls %s \
// RUN:   | FileCheck %s --check-prefix=OFF --implicit-check-not=prefix

#include <hive.h>

#define PRIVATE PRI_FUN(1) __attribute__((noinline))
typedef int handler(int);

// The link learns that this file takes the address of another's function.
// CHECK: module asm ".set \22__hive_taken.elsewhere\22, 31"
PRI_FUN(1) handler elsewhere;

PRIVATE static int taken(int x) { return x + 1; }

PRIVATE static int called(int x) { return x * x; }

// Only the link knows about this one.
// CHECK: define {{.*}} @external({{.*}} prefix {{.*}} @__hive_taken.external
PRIVATE int external(int x) { return x + 3; }

// CHECK-LABEL: define {{.*}} @call(
// CHECK: %[[AT:.*]] = getelementptr i8, ptr %f, i64 -4
// CHECK: %mark = load i32, ptr %[[AT]]
// CHECK: %marked = icmp eq i32 %mark, [[MARK:[0-9]+]]
// CHECK: call i32 %f(
PRIVATE int call(handler *f) { return f(called(external(1))); }

// A label is a number, and any other number traps.
// CHECK-LABEL: define {{.*}} @go_to(
// CHECK-NOT: indirectbr
// CHECK: switch i64
// CHECK: call void asm sideeffect "brk
// OFF: indirectbr
PRIVATE int go_to(int step) {
  static void *volatile labels[] = {&&one, &&two};
  goto *labels[step];
one:
  return called(step);
two:
  return 2;
}

// CHECK: define {{.*}} @taken({{.*}} prefix {{.*}} i32 [[MARK]] }>
PRIVATE handler *choose(int which) { return which ? taken : elsewhere; }
