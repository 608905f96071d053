// A debugger shows the running instance's variables.
//
// REQUIRES: pku
// RUN: %hive_cc -fhive-kernel=debug -g -O0 %s -o %t
// RUN: %if vm %{ %run %} gdb -q -batch -ex 'break stop' \
// RUN:   -ex run -ex up -ex 'print total' -ex continue -ex up -ex 'print total' %t \
// RUN:   2>&1 </dev/null | FileCheck %s
// CHECK: $1 = 11
// CHECK: $2 = 21

#include "Inputs/clients.h"

PRI_VAR(client) static int total = 1;

PRI_FUN(client) static void stop(void) {}

PRI_ENTRY(client) void add(int more) {
  total += more;
  stop();
}

int main(void) {
  for (int i = 1; i <= 2; i++) {
    fresh();
    add(10 * i);
  }
}
