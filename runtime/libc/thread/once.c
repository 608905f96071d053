/* The routine must run in the domain, wherever the control word lies. The
 * states are libc's, so the host can share a word that is in its memory. */
#include "runtime/domain/lock.h"

#include <limits.h>
#include <pthread.h>

/* glibc does not note waiters, and always wakes them. */
#ifdef __GLIBC__
enum { FRESH, RUNNING, DONE, AWAITED = RUNNING };
#else
enum { FRESH, RUNNING, DONE, AWAITED };
#endif

static bool advance(int *state, int from, int to) {
  return __atomic_compare_exchange_n(state, &from, to, false, __ATOMIC_ACQUIRE,
                                     __ATOMIC_RELAXED);
}

static void finish(int *state, int outcome) {
  if (__atomic_exchange_n(state, outcome, __ATOMIC_RELEASE) == AWAITED)
    hive_futex_wake(state, INT_MAX);
}

/* After a cancellation, another thread runs the routine. */
static void give_up(void *state) { finish(state, FRESH); }

__attribute__((noinline)) static void run(int *state, void (*routine)(void)) {
  pthread_cleanup_push(give_up, state);
  routine();
  pthread_cleanup_pop(false);
  finish(state, DONE);
}

int pthread_once(pthread_once_t *state, void (*routine)(void)) {
  while (__atomic_load_n(state, __ATOMIC_ACQUIRE) != DONE) {
    if (advance(state, FRESH, RUNNING)) {
      run(state, routine);
    } else {
      advance(state, RUNNING, AWAITED);
      hive_futex_wait(state, AWAITED, CLOCK_REALTIME, NULL);
    }
  }
  return 0;
}
