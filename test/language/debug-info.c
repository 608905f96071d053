// A debugger finds private variables, thread-locals and locals on either stack.
// UNSUPPORTED: as-instances
// REQUIRES: gdb, x86_64
// DEFINE: %{debug} = %run %gdb -q -batch -ex 'break stop' -ex run -ex up \
// DEFINE:   -ex 'print total' -ex 'print per_thread' -ex 'print calls' \
// DEFINE:   -ex 'print fixed' -ex 'print aligned' -ex 'print varying' \
// DEFINE:   -ex 'print record' -ex 'print count' %t 2>&1 </dev/null | FileCheck %s
// RUN: %hive_cc -fhive-kernel=debug -g -O0 %s -o %t && %{debug}
// RUN: %hive_cc -fhive-kernel=debug -g -O2 %s -o %t && %{debug}

// CHECK: $1 = 13
// CHECK-NEXT: $2 = {20, 24}
// CHECK-NEXT: $3 = 1
// CHECK-NEXT: $4 = {1, 5, 3}
// CHECK-NEXT: $5 = 10
// CHECK-NEXT: $6 = {7, 11, 7}
// CHECK-NEXT: $7 = {words = {1, 5, 3, 4, 5, 6}}
// CHECK-NEXT: $8 = 3

#include <hive.h>

struct record {
  int words[6];
};

PRI_VAR(1) static int total = 10;
PRI_VAR(1) static _Thread_local int per_thread[2] = {20, 21};

PRI_FUN(1) __attribute__((noinline)) static void add(int *to, int amount) {
  __asm__ volatile("" : "+r"(to) : : "memory");
  *to += amount;
}

PRI_FUN(1) __attribute__((noinline)) void stop(void) {
  __asm__ volatile("" : : : "memory");
}

PRI_ENTRY(1) int inspect(struct record record, int count) {
  static _Thread_local int calls;
  int fixed[3] = {1, 2, 3};
  _Alignas(64) int aligned = 7;
  int varying[count];
  for (int i = 0; i < count; i++)
    varying[i] = 7;
  add(&total, 3);
  add(&per_thread[1], 3);
  add(&calls, 1);
  add(&fixed[1], 3);
  add(&aligned, 3);
  add(&varying[1], 4);
  add(&record.words[1], 3);
  stop();
  return fixed[count - 1] + aligned + varying[0] + record.words[count] + count;
}

int main(void) { return inspect((struct record){{1, 2, 3, 4, 5, 6}}, 3) != 27; }
