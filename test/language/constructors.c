// Constructors and destructors run in their domain, in the usual order.
// UNSUPPORTED: as-instances
// RUN: %every_level %t %s
// RUN: FileCheck %s <%t.out

#include <hive.h>
#include <stdio.h>

PRI_VAR(1) static int steps;
PRI_VAR(1) static _Thread_local int own_steps;

#define STEP(name) printf(name " %d %d\n", ++steps, ++own_steps)

// CHECK: early 1 1
// CHECK-NEXT: host
// CHECK-NEXT: late 2 2
// CHECK-NEXT: main 3 3
// CHECK-NEXT: first 4 4
// CHECK-NEXT: last 5 5
PRI_ENTRY(1) __attribute__((constructor)) static void late(void) {
  STEP("late");
}
__attribute__((constructor(200))) static void host(void) { puts("host"); }
PRI_ENTRY(1) __attribute__((constructor(101))) void early(void) {
  STEP("early");
}
PRI_ENTRY(1) __attribute__((destructor(101))) void last(void) { STEP("last"); }
PRI_ENTRY(1) __attribute__((destructor)) static void first(void) {
  STEP("first");
}

PRI_ENTRY(1) int main(void) { STEP("main"); }
