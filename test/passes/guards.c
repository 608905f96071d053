// Which accesses get a guard, in a domain with instances on x86-64.
//
// REQUIRES: x86-64-host
// RUN: %x86_cc -O1 -fno-discard-value-names -fhive-domain=c,instances -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --implicit-check-not='call preserve_allcc'

struct object {
  int first, second;
  char middle[300];
  int last;
};

int table[8];
void elsewhere(void);

// CHECK-LABEL: define {{.*}} @one(
// CHECK:      [[ADDRESS:%.+]] = freeze i64
// CHECK-NEXT: [[TOP:%.+]] = lshr i64 [[ADDRESS]], 44
// CHECK-NEXT: icmp eq i64 [[TOP]], 2
// CHECK:      [[CHUNK:%.+]] = lshr i64 [[ADDRESS]], 8
// CHECK-NEXT: [[ROW:%.+]] = getelementptr i32, ptr %labels, i64 [[CHUNK]]
// CHECK-NEXT: %owner = load volatile i32, ptr [[ROW]]
// CHECK-NEXT: icmp ne i32 %owner, %label
// CHECK:      call preserve_allcc void @__hive_refuse(i64 [[ADDRESS]])
// CHECK:      load i32, ptr %p
int one(const int *p) { return *p; }

// CHECK-LABEL: define {{.*}} @near(
// CHECK: call preserve_allcc
int near(struct object *p) { return p->second ? p->middle[100] : 0; }

// CHECK-LABEL: define {{.*}} @far(
// CHECK-COUNT-2: call preserve_allcc
int far(struct object *p) { return p->first + p->last; }

// CHECK-LABEL: define {{.*}} @around_call(
// CHECK: call preserve_allcc
// CHECK: call void @elsewhere
// CHECK: call preserve_allcc
int around_call(int *p) {
  *p = 1;
  elsewhere();
  return *p;
}

// CHECK-LABEL: define {{.*}} @on_one_path(
// CHECK-COUNT-2: call preserve_allcc
int on_one_path(volatile int *p, int condition) {
  if (condition)
    *p = 1;
  return *p;
}

// CHECK-LABEL: define {{.*}} @in_bounds(
int in_bounds(void) { return table[7]; }

// CHECK-LABEL: define {{.*}} @indexed(
// CHECK: call preserve_allcc
int indexed(int i) { return table[i]; }

// CHECK-LABEL: define {{.*}} @long_copy(
// CHECK: call ptr @memmove.hive.c(
// CHECK-LABEL: define {{.*}} @elsewhere.hive.c(
// CHECK: call preserve_allcc
void long_copy(struct object *to, const struct object *from) { *to = *from; }
