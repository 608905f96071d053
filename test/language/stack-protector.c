// The canary is on the data stack, where the arrays are.
// DEFINE: %{flags} =
// DEFINE: %{build} = %hive_cc %{flags} %s -o %t && %run %t fits
// DEFINE: %{caught} = %{build} && \
// DEFINE:   not %run %t array 2>&1 | FileCheck %s --implicit-check-not=survived && \
// DEFINE:   not %run %t vla 2>&1 | FileCheck %s --implicit-check-not=survived
// CHECK: ERROR: Hive: stack-smashing

// REDEFINE: %{flags} = -O2 -fstack-protector
// RUN: %{caught}
// REDEFINE: %{flags} = -O0 -fstack-protector-strong
// RUN: %{caught}
// REDEFINE: %{flags} = -Os -fstack-protector-all
// RUN: %{caught}

// Without it the overflow goes unnoticed, but cannot reach a return address.
// REDEFINE: %{flags} = -O2 -fno-stack-protector
// RUN: %{build} && %run %t array | FileCheck %s --check-prefix=UNGUARDED
// UNGUARDED: survived

#include <hive.h>
#include <stdio.h>
#include <string.h>

__attribute__((noinline)) static void fill(volatile char *to, size_t size) {
  while (size--)
    *to++ = 'A';
}

__attribute__((noinline)) static void array(size_t size, size_t excess) {
  char text[24];
  fill(text, size + excess);
}

__attribute__((noinline)) static void vla(size_t size, size_t excess) {
  char text[size];
  fill(text, size + excess);
}

PRI_ENTRY(1) void run(const char *what, size_t size) {
  char spare[256];
  fill(spare, sizeof spare);
  array(size, strcmp(what, "array") == 0 ? 1 : 0);
  vla(size, strcmp(what, "vla") == 0 ? 64 : 0);
}

int main(int argc, char **argv) {
  run(argv[1], 24);
  puts("survived");
}
