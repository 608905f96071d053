// A masked object brings in the masked libc and runtime, and the scanner then
// holds the host to the rules.

// RUN: %hive_cc -O2 -fhive-mask-host -c %s -o %t.o
// RUN: %hive_cc %t.o -lm -o %t
// RUN: %run %t | FileCheck %s
// CHECK: 42

// RUN: clang --target=aarch64-linux-musl -DUNMASKED -c %s -o %t.unmasked.o
// RUN: not %hive_cc %t.o %t.unmasked.o -u peek -o %t 2>&1 | FileCheck %s --check-prefix=REJECTED
// REJECTED: error: {{.*}}peek
// REJECTED: rejected

#ifdef UNMASKED
int peek(const int *pointer) { return *pointer; }
#else
#include <hive.h>
#include <stdio.h>

PRI_VAR(1) int key = 42;
PRI_ENTRY(1) int get(void) { return key; }
int main(void) { printf("%d\n", get()); }
#endif
