// A fork waits only so long for a request. A child that has one half served
// says so. The runtime's word stands for a thread that is stuck in a request.
//
// UNSUPPORTED: cca
// RUN: %hive_cc -O1 %s -o %t && %run %t 2>&1 | FileCheck %s
// CHECK: ERROR: Hive: torn-fork
// CHECK: statuses 0 and 1

#include <hive.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SERVING = 2 };
extern _Atomic unsigned __hive_serving;

PRI_ENTRY(1) void entry(void) {}

static int status_of_child(void) {
  int status = -1;
  if (fork() == 0)
    _exit(0);
  wait(&status);
  return WEXITSTATUS(status);
}

int main(void) {
  entry();
  int whole = status_of_child();
  __hive_serving = SERVING;
  printf("statuses %d and %d\n", whole, status_of_child());
}
