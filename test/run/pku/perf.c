// perf follows frame pointers from a domain, and from a call out, to the host.
//
// REQUIRES: perf && !vm
// RUN: %hive_cc -fhive-kernel=debug -O1 -fno-omit-frame-pointer %s -o %t
// RUN: perf record -q -g -e cpu-clock:u --no-buildid-cache -o %t.data %t
// RUN: perf script -i %t.data -F ip,sym > %t.stacks
// RUN: FileCheck %s < %t.stacks
//
// CHECK: in_domain
// CHECK-NEXT: entry
// CHECK: __hive_enter
// CHECK-NEXT: entry
// CHECK-NEXT: main
// CHECK: in_host
// CHECK: __hive_cross
// CHECK-NEXT: entry
// CHECK-NEXT: main

#include <hive.h>

#define BUSY(name)                                                             \
  __attribute__((noinline)) void name(void) {                                  \
    for (volatile int i = 0; i < 50000000; i++)                                \
      ;                                                                        \
  }

PRI_FUN(1) BUSY(in_domain);
BUSY(in_host);

PRI_ENTRY(1) __attribute__((noinline)) void entry(void) {
  in_domain();
  in_host();
}

int main(void) { entry(); }
