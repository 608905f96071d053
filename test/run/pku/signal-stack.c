// A jump to the monitor's signal handler, with sp in private memory, writes
// nothing there. The jumps are made by children that share this one's memory.
//
// A guard stops an instance that touches its control stack.
// UNSUPPORTED: as-instances
// RUN: %hive_cc -O2 -D_GNU_SOURCE -I%src %s -o %t && %run %t 2> /dev/null

#include "../Inputs/check.h"
#include "runtime/host/host.h"

#include <hive.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIZE = 1 << 15, FILL = 1 };

HIVE_HOST static void jump_with_stack(char *sp) {
  int status;
  if (vfork() == 0) // NOLINT(bugprone-unsafe-functions)
    __asm__ volatile("mov %0, %%rsp; jmp *%1" ::"r"(sp),
                     "r"(__hive_monitor.signal));
  EXPECT(wait(&status) > 0 && status != 0);
}

PRI_FUN(1) static void survives(volatile char *memory) {
  for (int i = 0; i < SIZE; i++)
    memory[i] = FILL;
  jump_with_stack((char *)memory + SIZE / 2);
  for (int i = 0; i < SIZE; i++)
    EXPECT(memory[i] == FILL);
}

PRI_VAR(1) static char variable[SIZE];

PRI_ENTRY(1) void try_each_kind(void) {
  char local[SIZE];
  survives(variable);
  survives(malloc(SIZE));
  survives(local);
  // The unused part of the control stack.
  survives((char *)hive_lane_pointer() - 4 * SIZE);
}

int main(void) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  try_each_kind();
}
