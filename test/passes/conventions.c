// A call that no message could carry is an error where it is written.
// RUN: not %compile --target=x86_64-linux-gnu -g %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: not %compile -DTAIL %s -o %t.o 2>&1 | FileCheck %s --check-prefix=TAIL

#include <hive.h>

#ifdef TAIL
struct padded {
  char tag;
  long value;
};
struct padded make(void);

PRI_ENTRY(1) struct padded forward(void) {
  // TAIL: conventions.c:[[@LINE+1]]:{{.*}} error: an entry cannot return 'struct padded' by a musttail call
  __attribute__((musttail)) return make();
}
#else
// CHECK-DAG: conventions.c:[[@LINE+1]]:{{.*}} error: this function cannot be an entry: a message cannot carry the special registers of swiftcall
PRI_ENTRY(1) __attribute__((swiftcall)) void swift(void) {}

__attribute__((vectorcall)) void vector(void);
// CHECK-DAG: conventions.c:[[@LINE+1]]:{{.*}} error: this call cannot leave domain '1': the linker would read the name of a vectorcall function
PRI_FUN(1) void call_vector(void) { vector(); }

// CHECK-DAG: conventions.c:[[@LINE+1]]:{{.*}} error: a variadic ms_abi function cannot be in domain '1'
PRI_FUN(1) __attribute__((ms_abi)) void windows(int count, ...) {}
#endif
