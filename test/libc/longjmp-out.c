// A longjmp out of a domain drops its frames, however often it happens.
// RUN: %hive_cc -O0 %s -o %t && %run %t
// RUN: %hive_cc -O2 %s -o %t && %run %t

#include <assert.h>
#include <hive.h>
#include <setjmp.h>
#include <stdlib.h>

enum { JUMPS = 5000 };

static jmp_buf recovery;
PRI_VAR(1) static int departures;

void jump_from_host(void) { longjmp(recovery, 1); }

PRI_ENTRY(2) void jump_from_second(void) { longjmp(recovery, 1); }

PRI_ENTRY(1) void jump(int route) {
  volatile char frame[8192];
  frame[route] = ++departures;
  if (route == 1)
    jump_from_host();
  if (route == 2)
    jump_from_second();
  longjmp(recovery, frame[route] | 1);
}

PRI_ENTRY(1) int departed(void) { return departures; }

int main(void) {
  for (volatile int i = 0; i < JUMPS; i++)
    if (setjmp(recovery) == 0) {
      jump(i % 3);
      abort();
    }
  assert(departed() == JUMPS);
}
