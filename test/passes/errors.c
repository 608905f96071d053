// What cannot be protected is an error where it is written.
// RUN: not %compile -O0 -g %s -o %t.o 2>&1 | FileCheck %s
// RUN: not %compile -O2 -g %s -o %t.o 2>&1 | FileCheck %s
// RUN: not %compile -O2 %s -o %t.o 2>&1 | FileCheck %s --check-prefix=NO-DEBUG

#include <hive.h>

__attribute__((returns_twice)) int vfork(void);

// CHECK-DAG: errors.c:[[@LINE+2]]:{{.*}} error: 'vfork' cannot be used in domain '1': it returns twice
// NO-DEBUG: errors.c:[[@LINE+1]]:{{.*}} error: 'vfork' cannot be used
static int helper(void) { return vfork(); } // NOLINT: it must be refused.
PRI_FUN(1) int twice(void) { return helper(); }

// CHECK-DAG: errors.c:[[@LINE+1]]:{{.*}} error: __builtin_return_address of a caller cannot be used in domain '1'
PRI_FUN(1) void *caller(void) { return __builtin_return_address(1); }

// CHECK-DAG: errors.c:[[@LINE+1]]:{{.*}} error: __builtin_frame_address of a caller cannot
PRI_FUN(1) void *frame(void) { return __builtin_frame_address(1); }

PRI_FUN(1) int jump(void *f) {
  // CHECK-DAG: errors.c:[[@LINE+1]]:{{.*}} error: an indirect or variadic musttail call cannot
  __attribute__((musttail)) return ((int (*)(void *))f)(0);
}

// CHECK-DAG: errors.c:[[@LINE+1]]:{{.*}} error: 'placed' cannot have a section of its own in domain '1'
__attribute__((section("mine"))) static int placed(void) { return 1; }
PRI_FUN(1) int use_placed(void) { return placed(); }

typedef struct {
  long words[4];
} large;
// CHECK-DAG: errors.c:[[@LINE+1]]:{{.*}} error: an oversized atomic operation cannot be used in domain '1'
PRI_FUN(1) large oversized(_Atomic large *p) { return *p; }

// CHECK-DAG: errors.c:[[@LINE+2]]:{{.*}} error: a misaligned or oversized atomic operation cannot
PRI_FUN(1) long misaligned(void *p) {
  return __atomic_load_n(&((struct __attribute__((packed)) { long n; } *)p)->n,
                         0);
}
