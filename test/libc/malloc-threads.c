// The heap under threads that come and go, and fork.
// RUN: %hive_cc -O1 -fno-builtin -I%S/Inputs %if cca %{-DIN_REALM%} %s -o %t && %run %t
// RUN: %if x86_64 %{ %hive_cc -O1 -fno-builtin -I%S/Inputs -static %s -o %t && %run %t %}

#include "check.h"

#include <hive.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SLOTS = 64, THREADS = 2 };

PRI_VAR(1) static size_t *_Atomic slots[SLOTS];

// Frees blocks that any thread allocated. Returns the highest address it got.
PRI_ENTRY(1) static uintptr_t trade(unsigned seed, int rounds, int bits) {
  uintptr_t highest = 0;
  while (rounds--) {
    size_t words = 2 + rand_r(&seed) % (1 << rand_r(&seed) % bits);
    size_t *block = malloc(words * sizeof *block);
    assert(block[0] == 0 && block[words - 1] == 0);
    block[0] = block[words - 1] = words;
    if ((uintptr_t)block > highest)
      highest = (uintptr_t)block;
    block = atomic_exchange(&slots[rand_r(&seed) % SLOTS], block);
    assert(!block || (block[0] && block[block[0] - 1] == block[0]));
    free(block);
  }
  return highest;
}

static void *live_briefly(void *unused) { return (void *)trade(1, 300, 6); }

// A thread's cache and slabs outlive it, and serve the next.
static void short_lives(void) {
  uintptr_t first = 0;
  for (int i = 0; i < 40; i++) {
    pthread_t thread;
    void *highest;
    assert(pthread_create(&thread, NULL, live_briefly, NULL) == 0);
    assert(pthread_join(thread, &highest) == 0);
    first = i < 3 ? (uintptr_t)highest : first;
    assert((uintptr_t)highest < first + (2 << 20));
  }
}

// Mapping and unmapping it keeps a lock held for most of the time.
PRI_ENTRY(1) static void use_huge_block(void) { free(malloc(3 << 20)); }

static atomic_bool done;

static void *keep_trading(void *seed) {
  for (unsigned round = 0; !done; round++) {
    trade((uintptr_t)seed + round, 4, 15);
    use_huge_block();
  }
  return NULL;
}

// The program's own handlers may allocate.
static void around_fork(void) { trade(2, 5, 15); }

// The child needs every lock that the parent's other threads were using.
static void forks(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    assert(pthread_create(&threads[i], NULL, keep_trading, &threads[i]) == 0);
  pthread_atfork(around_fork, around_fork, around_fork);
  for (int i = 0; i < 15; i++) {
    int status;
    pid_t child = fork();
    if (!child) {
      alarm(120);
      trade(i, 200, 15);
      use_huge_block();
      _exit(0);
    }
    assert(waitpid(child, &status, 0) == child && status == 0);
  }
  done = true;
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
}

// The heap's first use is in a child, and then in the parent.
static void fork_first(void) {
  int status;
  pid_t child = fork();
  if (!child) {
    trade(1, 10, 15);
    _exit(0);
  }
  assert(waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
  fork_first();
  short_lives();
#ifndef IN_REALM // No fork copies one.
  forks();
#endif
}
