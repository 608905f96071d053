// The optimiser moves nothing from one side to another.
// RUN: %lower -O3 %s | FileCheck %s

#include <hive.h>

struct large {
  long words[4];
};

// CHECK: @key = internal global [2 x i32] [i32 11, i32 22], section ".data.hive.1.key"
PRI_VAR(1) static const int key[2] = {11, 22};

HIVE_HOST __attribute__((always_inline)) static int peek(const int *p) {
  return *p;
}
HIVE_HOST static int ignore(struct large unused) { return 0; }
PRI_ENTRY(1) static int first(void) { return key[0]; }

// CHECK-LABEL: define {{.*}} @not_inlined(
// CHECK: call {{.*}} @peek.out.{{[0-9]+}}.hive.1(ptr {{.*}}@key)
PRI_FUN(1) int not_inlined(void) { return peek(key); }

// CHECK-LABEL: define {{.*}} @through_pointer(
// CHECK: call {{.*}} @peek.out.{{[0-9]+}}.hive.1(ptr {{.*}}@key)
PRI_FUN(1) int through_pointer(void) {
  int (*f)(const int *) = peek;
  return f(key);
}

// The message is a copy of the argument, so that has to be initialised.
// CHECK-LABEL: define {{.*}} @unread_argument(
// CHECK: call void @llvm.memset
// CHECK: call {{.*}} @ignore.out.{{[0-9]+}}.hive.1(ptr {{.*}}"hive-size"="32" %
PRI_FUN(1) int unread_argument(void) { return ignore((struct large){0}); }

// CHECK-LABEL: define {{.*}} @flattened(
// CHECK: %[[RESULT:.*]] = {{.*}}call i32 @first()
// CHECK: ret i32 %[[RESULT]]
__attribute__((flatten)) int flattened(void) { return first(); }
