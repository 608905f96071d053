// A machine without keys gets an error, and never an unprotected run. So does a
// program in which a library has taken one.
//
// RUN: %hive_cc -D_GNU_SOURCE %s -o %t
// RUN: not qemu-x86_64 -cpu Nehalem %t 2>&1 | FileCheck %s --implicit-check-not=ran
// RUN: not %run %t take 2>&1 | FileCheck %s --check-prefix=TAKEN --implicit-check-not=ran
//
// CHECK: ERROR: Hive: unsupported-machine
// CHECK: no memory protection keys
// TAKEN: ERROR: Hive: start-up-failed
// TAKEN: cannot allocate all 15 protection keys

#include <hive.h>
#include <stdio.h>
#include <sys/mman.h>

PRI_ENTRY(1) void entry(void) {}

static void take_key(int argc) {
  if (argc > 1)
    pkey_alloc(0, 0);
}
__attribute__((used, section(".preinit_array"))) static void (*const early)(
    int) = take_key;

int main(void) {
  puts("main ran");
  entry();
}
