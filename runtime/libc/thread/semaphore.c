/* Semaphores in private memory; the host operates its own. */
#include "runtime/domain/lock.h"
#include "runtime/libc/thread/shared.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>

HIVE_IMPORT(pthread_testcancel);

/* The first int is the value, and may have AWAITED. A post touches nothing
 * else, since the waiter may free the semaphore at once. A cancelled waiter has
 * nothing to undo. */
enum { AWAITED = INT_MIN };

static int fail(int error) {
  errno = error;
  return -1;
}

static bool replace(int *state, int from, int to) {
  return __atomic_compare_exchange_n(state, &from, to, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_RELAXED);
}

static bool try_take(int *state) {
  for (int seen; (seen = __atomic_load_n(state, __ATOMIC_RELAXED)) > 0;)
    if (replace(state, seen, seen - 1))
      return true;
  return false;
}

static int take(sem_t *semaphore, clockid_t clock,
                const struct timespec *deadline) {
  host_pthread_testcancel();
  for (int *state = (int *)semaphore; !try_take(state);) {
    replace(state, 0, AWAITED);
    int error = hive_futex_wait_cancellable(state, AWAITED, clock, deadline);
    if (error)
      return fail(error);
  }
  return 0;
}

int sem_init(sem_t *semaphore, int shared, unsigned value) {
  if (!hive_is_withheld(semaphore))
    return ASK_HOST(sem_init, semaphore, shared, value);
  if (value > SEM_VALUE_MAX)
    return fail(EINVAL);
  *(int *)semaphore = (int)value;
  return 0;
}

int sem_destroy(sem_t *semaphore) {
  return hive_is_withheld(semaphore) ? 0 : ASK_HOST(sem_destroy, semaphore);
}

int sem_getvalue(sem_t *restrict semaphore, int *restrict value) {
  if (!hive_is_withheld(semaphore))
    return ASK_HOST(sem_getvalue, semaphore, OUT(value));
  *value = __atomic_load_n((int *)semaphore, __ATOMIC_RELAXED) & ~AWAITED;
  return 0;
}

int sem_post(sem_t *semaphore) {
  if (!hive_is_withheld(semaphore))
    return ASK_HOST(sem_post, semaphore);
  int *state = (int *)semaphore, seen;
  do {
    seen = __atomic_load_n(state, __ATOMIC_RELAXED);
    if (seen == SEM_VALUE_MAX)
      return fail(EOVERFLOW);
  } while (!replace(state, seen, (seen & ~AWAITED) + 1));
  if (seen == AWAITED)
    hive_futex_wake(state, INT_MAX);
  return 0;
}

int sem_trywait(sem_t *semaphore) {
  if (!hive_is_withheld(semaphore))
    return ASK_HOST(sem_trywait, semaphore);
  return try_take((int *)semaphore) ? 0 : fail(EAGAIN);
}

int sem_wait(sem_t *semaphore) {
  return hive_is_withheld(semaphore) ? take(semaphore, CLOCK_REALTIME, NULL)
                                     : ASK_HOST(sem_wait, semaphore);
}

int sem_timedwait(sem_t *restrict semaphore,
                  const struct timespec *restrict deadline) {
  return hive_is_withheld(semaphore)
             ? take(semaphore, CLOCK_REALTIME, deadline)
             : ASK_HOST(sem_timedwait, semaphore, IN(deadline));
}

#ifdef __GLIBC__
int sem_clockwait(sem_t *restrict semaphore, clockid_t clock,
                  const struct timespec *restrict deadline) {
  if (!hive_is_withheld(semaphore))
    return ASK_HOST(sem_clockwait, semaphore, clock, IN(deadline));
  return hive_can_wait_on(clock) ? take(semaphore, clock, deadline)
                                 : fail(EINVAL);
}
#endif
