// A writable static local belongs wherever its function does.
// RUN: %emit_ir %s | FileCheck %s
// RUN: %emit_ir %s | FileCheck %s --check-prefix=PUBLIC
// RUN: %emit_ir -fopenmp-simd %s | FileCheck %s

#include <hive.h>

// CHECK-DAG: [[ONE:@.str[.0-9]*]] = {{.*}} c"hive.var.1\00"
// CHECK-DAG: [[TWO:@.str[.0-9]*]] = {{.*}} c"hive.var.2\00"
// CHECK-DAG: [[HOST:@.str[.0-9]*]] = {{.*}} c"hive.host\00"
// CHECK: @llvm.global.annotations =
// CHECK-DAG: ptr @entry.calls, ptr [[ONE]],
// CHECK-DAG: ptr @entry.nested, ptr [[ONE]],
// CHECK-DAG: ptr @entry.in_region, ptr [[ONE]],
// CHECK-DAG: ptr @entry.shared, ptr [[HOST]],
// CHECK-DAG: ptr @adopted.calls, ptr [[ONE]],
// CHECK-DAG: ptr @owner.own, ptr [[TWO]],
// CHECK-DAG: ptr @outside.calls, ptr [[HOST]],

// PUBLIC: @llvm.global.annotations =
// PUBLIC-NOT: @entry.squares
// PUBLIC-NOT: @cloned.calls
// PUBLIC: define

PRI_VAR(1) int secret;

static int adopted(void) {
  static int calls;
  return secret + calls++;
}

static int cloned(void) {
  static int calls;
  return calls++;
}

PRI_ENTRY(1) int entry(int i) {
  static int calls;
  static const int squares[] = {0, 1, 4};
  HIVE_HOST static int shared;
  if (i) {
    static int nested;
    nested++;
  }
#pragma omp simd
  for (int lane = 0; lane < i; lane++) {
    static int in_region;
    in_region++;
  }
  return calls++ + squares[i] + shared + adopted() + cloned();
}

static int owner(void) {
  PRI_VAR(2) static int own;
  return own++;
}

PRI_ENTRY(2) int other(void) { return owner(); }

HIVE_HOST int outside(void) {
  static int calls;
  return calls++;
}
