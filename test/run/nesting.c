// Domains nest and re-enter to any depth, on many threads at once, and their
// stacks grow as far as a plain one.
//
// RUN: %hive_cc -O2 -pthread %s -o %t && %run %t
// RUN: %hive_cc -O0 -pthread %s -o %t && %run %t
// RUN: %hive_cc -O2 -pthread %other_host %s -o %t && %run %t

#include "Inputs/check.h"

#include <hive.h>
#include <pthread.h>
#include <setjmp.h>

PRI_VAR(1) static _Atomic long visits;
PRI_ENTRY(1) long first(int depth);

long through_host(int depth) { return first(depth - 1) + 1; }

PRI_ENTRY(2) long second(int depth) {
  volatile int local[8] = {depth};
  long sum = depth % 2 ? through_host(depth) : first(depth - 1) + 1;
  EXPECT(local[0] == depth);
  return sum;
}

PRI_ENTRY(1) long first(int depth) {
  volatile int local[8] = {depth};
  visits++;
  long sum = depth ? second(depth) : 0;
  EXPECT(local[0] == depth);
  return sum;
}

PRI_ENTRY(1) long visit_count(void) { return visits; }

PRI_ENTRY(1) long recurse(long depth) {
  volatile long local[4] = {depth};
  return depth ? recurse(depth - 1) + local[0] - depth + 1 : 0;
}

static void *worker(void *unused) {
  for (int i = 0; i < 50; i++)
    EXPECT(first(20) == 20);
  return NULL;
}

// Abandons an inner entry, and then returns from the call out around it.
static jmp_buf back;
void jump_back(void) { longjmp(back, 1); }

// A thousand of these frames would not fit.
PRI_ENTRY(2) void leave_by_jump(void) {
  char buffer[1 << 15];
  __asm__ volatile("" ::"r"(buffer) : "memory");
  jump_back();
}

int catch_jump(void) {
  if (!setjmp(back))
    leave_by_jump();
  return 7;
}

PRI_ENTRY(1) int around_jump(void) { return catch_jump() + 1; }

int main(void) {
  pthread_t threads[8];
  for (int i = 0; i < 8; i++)
    EXPECT(pthread_create(&threads[i], NULL, worker, NULL) == 0);
  for (int i = 0; i < 8; i++)
    pthread_join(threads[i], NULL);
  EXPECT(visit_count() == 8L * 50 * 21);

  EXPECT(first(5000) == 5000);
  EXPECT(recurse(50000) == 50000);
  for (int i = 0; i < 1000; i++)
    EXPECT(around_jump() == 8);
}
