/* Condition variables in private memory; the host operates its own. */
#include "runtime/domain/lock.h"
#include "runtime/libc/wrappers/wrap.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

HIVE_IMPORT(pthread_cond_init);
HIVE_IMPORT(pthread_cond_destroy);
HIVE_IMPORT(pthread_cond_timedwait);
HIVE_IMPORT(pthread_cond_signal);
HIVE_IMPORT(pthread_cond_broadcast);

/* All zeros is PTHREAD_COND_INITIALIZER. */
struct __attribute__((may_alias)) condition {
  int sequence; /* Counts signals. */
  int waiters;  /* With DESTROYING. */
  clockid_t clock;
};
_Static_assert(sizeof(struct condition) <= sizeof(pthread_cond_t),
               "it must fit");

enum { DESTROYING = INT_MIN };

int pthread_cond_init(pthread_cond_t *restrict object,
                      const pthread_condattr_t *restrict attributes) {
  if (!hive_is_private(object)) {
    LOANS;
    int error = host_pthread_cond_init(object, IN(attributes));
    hive_settle(&loans, true);
    return error;
  }
  /* musl's attribute is a clock, and a top bit for process-shared. */
  clockid_t clock = attributes ? (int)attributes->__attr : CLOCK_REALTIME;
  if (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC)
    return ENOTSUP;
  *(struct condition *)object = (struct condition){.clock = clock};
  return 0;
}

/* The memory may be reused on return, so woken waiters must have left it. */
int pthread_cond_destroy(pthread_cond_t *object) {
  if (!hive_is_private(object))
    return host_pthread_cond_destroy(object);
  int *waiters = &((struct condition *)object)->waiters;
  for (int seen; (seen = __atomic_or_fetch(waiters, DESTROYING,
                                           __ATOMIC_ACQUIRE)) != DESTROYING;)
    hive_futex_wait(waiters, seen, CLOCK_REALTIME, NULL);
  return 0;
}

int pthread_cond_timedwait(pthread_cond_t *restrict object,
                           pthread_mutex_t *restrict mutex,
                           const struct timespec *restrict deadline) {
  if (!hive_is_private(object)) {
    LOANS;
    int error = host_pthread_cond_timedwait(object, mutex, IN(deadline));
    hive_settle(&loans, true);
    return error;
  }
  struct condition *condition = (struct condition *)object;
  __atomic_fetch_add(&condition->waiters, 1, __ATOMIC_SEQ_CST);
  int sequence = __atomic_load_n(&condition->sequence, __ATOMIC_SEQ_CST);
  int unlock_error = pthread_mutex_unlock(mutex);
  int error = unlock_error ? unlock_error
                           : hive_futex_wait(&condition->sequence, sequence,
                                             condition->clock, deadline);
  if (__atomic_sub_fetch(&condition->waiters, 1, __ATOMIC_RELEASE) ==
      DESTROYING)
    hive_futex_wake(&condition->waiters, 1);
  if (!unlock_error)
    pthread_mutex_lock(mutex);
  return error;
}

int pthread_cond_wait(pthread_cond_t *restrict object,
                      pthread_mutex_t *restrict mutex) {
  return pthread_cond_timedwait(object, mutex, NULL);
}

static int wake(struct condition *condition, int count) {
  if (__atomic_load_n(&condition->waiters, __ATOMIC_SEQ_CST)) {
    __atomic_fetch_add(&condition->sequence, 1, __ATOMIC_SEQ_CST);
    hive_futex_wake(&condition->sequence, count);
  }
  return 0;
}

int pthread_cond_signal(pthread_cond_t *object) {
  return hive_is_private(object) ? wake((struct condition *)object, 1)
                                 : host_pthread_cond_signal(object);
}

int pthread_cond_broadcast(pthread_cond_t *object) {
  return hive_is_private(object) ? wake((struct condition *)object, INT_MAX)
                                 : host_pthread_cond_broadcast(object);
}
