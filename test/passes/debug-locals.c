// Locals that move to the data stack keep a location, optimised or not.
// DEFINE: %{flags} =
// DEFINE: %{check} = %compile -g %{flags} %s -o %t.o && \
// DEFINE:   llvm-dwarfdump --name=fixed --name=varying %t.o | FileCheck %s
// REDEFINE: %{flags} = -O0
// RUN: %{check}
// REDEFINE: %{flags} = -O2
// RUN: %{check}
// REDEFINE: %{flags} = -O2 --target=x86_64-linux-gnu
// RUN: %{check}

// CHECK: DW_TAG_variable
// CHECK-NEXT: DW_AT_location
// CHECK: DW_AT_name ("fixed")
// CHECK: DW_TAG_variable
// CHECK-NEXT: DW_AT_location
// CHECK: DW_AT_name ("varying")

#include <hive.h>

PRI_FUN(1) void fill(int *, int *);

PRI_ENTRY(1) int sum(int count) {
  int fixed[3] = {1, 2, 3};
  int varying[count];
  fill(fixed, varying);
  return fixed[count] + varying[0];
}
