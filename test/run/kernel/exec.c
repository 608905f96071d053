// The filter outlives exec. It leaves other programs alone, and a Hive program
// starts under it even if it has its code at the same addresses.
//
// REQUIRES: pku || (mte && arm-vm)
// RUN: %kernel_cc %s -o %t && %run %t 3
// RUN: %if pku %{ %kernel_cc -static %s -o %t.static && %run %t.static 3 %}
//
// RUN: %if pku %{ %kernel_cc -DHIVE_DISABLE %s -o %t.plain && %run %t 0 %t.plain %}
//
// The kernel limits the size of all of a process's filters.
// RUN: %if !vm && !arm-vm %{ %run %t 64 %}
// RUN: %if !vm && !arm-vm %{ not %run %t 1000 2>&1 | FileCheck %s %}
// CHECK: ERROR: Hive: start-up-failed
// CHECK-NEXT: no room for another seccomp filter{{.*}}-fhive-kernel=unfiltered

#include "../Inputs/check.h"

#include <hive.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

PRI_VAR(1) static int count = 1;

PRI_ENTRY(1) int work(void) {
  volatile char *block = malloc(1 << 24);
  block[0] = 1;
  free((char *)block);
  return ++count;
}

static bool is_left_alone(void) {
  char byte = 0;
  struct iovec range = {&byte, 1};
  void *in_arena = (void *)0x208000000000;
  return process_vm_readv(getpid(), &range, 1, &range, 1, 0) == 1 &&
         mmap(in_arena, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
             in_arena;
}

int main(int argc, char **argv) {
#ifdef HIVE_DISABLE
  return !is_left_alone();
#endif
  EXPECT(work() == 2 && !is_left_alone());
  if (argc > 2)
    EXPECT(execl(argv[2], argv[2], NULL) == 0);
  char next[16];
  snprintf(next, sizeof next, "%d", atoi(argv[1]) - 1);
  if (atoi(argv[1]))
    EXPECT(execl(argv[0], argv[0], next, NULL) == 0);
}
