// The passes can clone a C99 inline function only if Clang emits its body.
// RUN: %emit_ir -O0 -DCALLER='PRI_ENTRY(1)' %s | FileCheck %s
// RUN: %emit_ir -O2 -DCALLER='PRI_ENTRY(1)' %s | FileCheck %s
// RUN: %emit_ir -O0 -DCALLER= %s | FileCheck %s --check-prefix=HOST

// CHECK-DAG: define available_externally i32 @twice(
// CHECK-DAG: define available_externally i32 @rare(
// HOST-NOT: available_externally

#include <hive.h>

inline int twice(int x) { return 2 * x; }
__attribute__((noinline)) inline int rare(int x) { return -x; }

CALLER int run(int x) { return twice(x) + rare(x); }
