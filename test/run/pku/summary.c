// The summary blames the caller of memcpy, not libc or its inline wrapper.
// REQUIRES: !vm
// RUN: %hive_cc -g -O2 -D_FORTIFY_SOURCE=2 -Wno-hive-escape %s -o %t
// RUN: not %run %t 2>&1 | FileCheck %s

#include <hive.h>
#include <string.h>

PRI_VAR(1) static char key[64];
PRI_ENTRY(1) char *where(void) { return key; }

int main(int argc, char **argv) {
  // CHECK: SUMMARY: {{.*}}summary.c:[[@LINE+1]]:{{.*}} in main
  memcpy(argv[0], where(), argc);
}
