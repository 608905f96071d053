// No fork copies a Realm. A child gets new domains if the parent has used none,
// and otherwise has the host's memory alone.
//
// RUN: %hive_cc -O2 %s -o %t
// RUN: %run %t daemon
// RUN: %run %t exec
// RUN: not %run %t enter 2>&1 | FileCheck %s
// RUN: not %run %t inside 2>&1 | FileCheck %s
//
// CHECK: ERROR: Hive: forked-realm

#include "../Inputs/check.h"

#include <hive.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

PRI_VAR(1) static int counter = 10;

PRI_ENTRY(1) int count(void) {
  void *volatile block = malloc(1);
  free(block);
  return ++counter;
}

PRI_ENTRY(1) pid_t fork_inside(void) { return fork(); }

int main(int argc, char **argv) {
  if (argc == 1)
    return count() != 11;
  int expected = strcmp(argv[1], "daemon") ? count() + 1 : 11, status;
  if (!(strcmp(argv[1], "inside") ? fork() : fork_inside())) {
    if (!strcmp(argv[1], "exec"))
      execl(argv[0], argv[0], NULL);
    return count() != expected;
  }
  EXPECT(wait(&status) > 0 && count() == expected);
  return WEXITSTATUS(status);
}
