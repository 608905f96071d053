/* Barriers in private memory; the host operates its own. */
#include "runtime/domain/lock.h"
#include "runtime/libc/thread/shared.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

struct __attribute__((may_alias)) barrier {
  int lock, round;
  unsigned count, arrived;
  int inside; /* Threads that have not returned yet, with DESTROYING. */
};
_Static_assert(sizeof(struct barrier) <= sizeof(pthread_barrier_t),
               "it must fit");

enum { DESTROYING = INT_MIN };

int pthread_barrier_init(pthread_barrier_t *restrict object,
                         const pthread_barrierattr_t *restrict attributes,
                         unsigned count) {
  if (!hive_is_withheld(object))
    return ASK_HOST(pthread_barrier_init, object, IN(attributes), count);
  int shared = PTHREAD_PROCESS_PRIVATE;
  if (attributes)
    pthread_barrierattr_getpshared(attributes, &shared);
  if (shared != PTHREAD_PROCESS_PRIVATE)
    return ENOTSUP;
  if (count == 0 || count > INT_MAX)
    return EINVAL;
  *(struct barrier *)object = (struct barrier){.count = count};
  return 0;
}

/* The memory may be reused on return, so the last round must have left it. */
int pthread_barrier_destroy(pthread_barrier_t *object) {
  if (!hive_is_withheld(object))
    return ASK_HOST(pthread_barrier_destroy, object);
  int *inside = &((struct barrier *)object)->inside;
  for (int seen; (seen = __atomic_or_fetch(inside, DESTROYING,
                                           __ATOMIC_ACQUIRE)) != DESTROYING;)
    hive_futex_wait(inside, seen, CLOCK_REALTIME, NULL);
  return 0;
}

int pthread_barrier_wait(pthread_barrier_t *object) {
  if (!hive_is_withheld(object))
    return ASK_HOST(pthread_barrier_wait, object);
  struct barrier *barrier = (struct barrier *)object;
  __atomic_fetch_add(&barrier->inside, 1, __ATOMIC_RELAXED);
  hive_lock(&barrier->lock);
  int round = barrier->round;
  bool is_last = ++barrier->arrived == barrier->count;
  if (is_last) {
    barrier->arrived = 0;
    __atomic_fetch_add(&barrier->round, 1, __ATOMIC_RELEASE);
  }
  hive_unlock(&barrier->lock);

  if (is_last)
    hive_futex_wake(&barrier->round, INT_MAX);
  while (__atomic_load_n(&barrier->round, __ATOMIC_ACQUIRE) == round)
    hive_futex_wait(&barrier->round, round, CLOCK_REALTIME, NULL);
  if (__atomic_sub_fetch(&barrier->inside, 1, __ATOMIC_RELEASE) == DESTROYING)
    hive_futex_wake(&barrier->inside, 1);
  return is_last ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}
