// A host that sets the trap flag cannot count a domain's instructions. A
// debugger can still step there.
//
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 -g -fhive-kernel=debug %s -o %t
// RUN: %stopped %t | FileCheck %s
// RUN: %if vm %{ %run %} gdb -nx -batch -iex 'set debug-file-directory' \
// RUN:   -ex 'tbreak branch' -ex 'run plain' -ex 'stepi 20' -ex delete \
// RUN:   -ex continue %t | FileCheck %s --check-prefix=GDB
//
// CHECK: ERROR: Hive: single-step
// CHECK-NEXT: domain 1 was single-stepped
// GDB: exited normally

#include "../Inputs/secret.h"

#include <hive.h>
#include <signal.h>

enum { TRAP_FLAG = 0x100 };

PRI_VAR(1) static char key[SECRET_SIZE];
PRI_ENTRY(1) void make_key(void) { write_secret(key); }

PRI_FUN(1) __attribute__((noinline)) static void branch(int times) {
#pragma nounroll
  while (times--)
    __asm__ volatile("");
}

PRI_ENTRY(1) __attribute__((noinline)) void use_key(int i) { branch(key[i]); }

static volatile int steps;
static void count(int number) { steps++; }

static int steps_of(int i) {
  steps = 0;
  __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TRAP_FLAG);
  use_key(i);
  __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() & ~TRAP_FLAG);
  return steps;
}

int main(int argc, char **argv) {
  make_key();
  if (argc > 1)
    return use_key(0), 0;
  signal(SIGTRAP, count);
  int measured[SECRET_SIZE];
  char guess[SECRET_SIZE] = {0};
  for (int i = 0; i < SECRET_SIZE - 1; i++)
    measured[i] = steps_of(i);
  // The first two letters are known.
  for (int i = 0; i < SECRET_SIZE - 1; i++)
    guess[i] = 'A' + (measured[i] - measured[0]) / (measured[1] - measured[0]);
  steal(guess);
}
