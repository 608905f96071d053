// An object from before functions had marks still links and runs. The link says
// what that costs.
//
// RUN: %hive_cc -O2 %s %S/Inputs/unmarked/%arch.s -o %t 2>&1 | FileCheck %s
// RUN: %run %t
// RUN: hive-scan --report %t | grep "function pointers are NOT checked"
// RUN: %hive_cc -O2 -fno-hive-typed-calls %s %S/Inputs/unmarked/%arch.s -o %t 2>&1 | count 0
//
// CHECK: warning: source.c was compiled by an earlier hive-cc, so this program's calls through pointers are not checked

#include <hive.h>

typedef int handler(int);

PRI_FUN(1) int try_with(int (*apply)(handler *));
PRI_FUN(1) static int apply(handler *function) { return function(1); }
PRI_ENTRY(1) int run(void) { return try_with(apply); }

int main(void) { return run() != 1; }
