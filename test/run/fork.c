// The child of a fork has its own copy of each domain, still closed.
//
// No fork copies a Realm; see run/cca/fork.c.
// UNSUPPORTED: cca
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 %s -o %t
// RUN: %stopped %t | FileCheck %s
//
// CHECK: ERROR: Hive: access-violation

#include "Inputs/secret.h"

#include <hive.h>
#include <sys/wait.h>
#include <unistd.h>

PRI_VAR(1) static char key[SECRET_SIZE];

PRI_ENTRY(1) char *fork_inside(void) {
  write_secret(key);
  return fork() == 0 && key[0] == 'A' ? key : NULL;
}

int main(void) {
  int status;
  char *in_child = fork_inside();
  if (in_child)
    steal(in_child);
  else if (wait(&status) > 0)
    return WEXITSTATUS(status);
}
