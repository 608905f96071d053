/* The routine must run in the domain, wherever the control word lies. The
 * states are musl's, so the host can share a word that is in its memory. */
#include "runtime/domain/lock.h"

#include <limits.h>
#include <pthread.h>

enum { FRESH, RUNNING, DONE, AWAITED };

static bool advance(int *state, int from, int to) {
  return __atomic_compare_exchange_n(state, &from, to, false, __ATOMIC_ACQUIRE,
                                     __ATOMIC_RELAXED);
}

int pthread_once(pthread_once_t *state, void (*routine)(void)) {
  while (__atomic_load_n(state, __ATOMIC_ACQUIRE) != DONE) {
    if (advance(state, FRESH, RUNNING)) {
      routine();
      if (__atomic_exchange_n(state, DONE, __ATOMIC_RELEASE) == AWAITED)
        hive_futex_wake(state, INT_MAX);
    } else {
      advance(state, RUNNING, AWAITED);
      hive_futex_wait(state, AWAITED, CLOCK_REALTIME, NULL);
    }
  }
  return 0;
}
