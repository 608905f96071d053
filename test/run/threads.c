// A thread that ends inside a domain, by exit or cancellation, gives its stacks
// back, and one that enters from a key's destructor does too.
//
// RUN: %hive_cc -O2 -pthread %s -o %t && %run %t

#include "Inputs/check.h"

#include <hive.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <unistd.h>

static atomic_int started, cancelled;
static uintptr_t frame;
static pthread_key_t key;

PRI_ENTRY(1) void note_frame(void *unused) {
  volatile char local;
  frame = (uintptr_t)&local;
}

PRI_ENTRY(1) void *exit_inside(void *result) {
  pthread_setspecific(key, &key);
  pthread_exit(result);
}

// The cancellation signal arrives in the loop, and is acted on in pause.
PRI_ENTRY(1) void *wait_for_cancel(void *unused) {
  started = 1;
  while (!cancelled)
    ;
  for (volatile int i = 0; i < 1000000; i++)
    ;
  for (;;)
    pause();
}

static uintptr_t run_and_exit(void) {
  pthread_t thread;
  void *result;
  EXPECT(pthread_create(&thread, NULL, exit_inside, &thread) == 0);
  EXPECT(pthread_join(thread, &result) == 0 && result == &thread);
  return frame;
}

int main(void) {
  pthread_key_create(&key, note_frame);
  uintptr_t first = run_and_exit();
  EXPECT(first != 0);
  for (int i = 0; i < 100; i++)
    EXPECT(run_and_exit() == first);

  pthread_t thread;
  void *result;
  EXPECT(pthread_create(&thread, NULL, wait_for_cancel, NULL) == 0);
  while (!started)
    ;
  pthread_cancel(thread);
  cancelled = 1;
  EXPECT(pthread_join(thread, &result) == 0 && result == PTHREAD_CANCELED);
  EXPECT(run_and_exit() == first);
}
