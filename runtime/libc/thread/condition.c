/* Condition variables in private memory; the host operates its own. */
#include "runtime/domain/lock.h"
#include "runtime/libc/thread/shared.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

HIVE_IMPORT(pthread_cond_destroy);
HIVE_IMPORT(pthread_cond_wait);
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
  if (!hive_is_withheld(object))
    return ASK_HOST(pthread_cond_init, object, IN(attributes));
  clockid_t clock = CLOCK_REALTIME;
  int shared = PTHREAD_PROCESS_PRIVATE;
  if (attributes) {
    pthread_condattr_getclock(attributes, &clock);
    pthread_condattr_getpshared(attributes, &shared);
  }
  if (!hive_can_wait_on(clock) || shared != PTHREAD_PROCESS_PRIVATE)
    return ENOTSUP;
  *(struct condition *)object = (struct condition){.clock = clock};
  return 0;
}

/* The memory may be reused on return, so woken waiters must have left it. */
int pthread_cond_destroy(pthread_cond_t *object) {
  if (!hive_is_withheld(object))
    return host_pthread_cond_destroy(object);
  int *waiters = &((struct condition *)object)->waiters;
  for (int seen; (seen = __atomic_or_fetch(waiters, DESTROYING,
                                           __ATOMIC_ACQUIRE)) != DESTROYING;)
    hive_futex_wait(waiters, seen, CLOCK_REALTIME, NULL);
  return 0;
}

static int wake(struct condition *condition, int count) {
  if (__atomic_load_n(&condition->waiters, __ATOMIC_SEQ_CST)) {
    __atomic_fetch_add(&condition->sequence, 1, __ATOMIC_SEQ_CST);
    hive_futex_wake(&condition->sequence, count);
  }
  return 0;
}

struct waiter {
  struct condition *condition;
  pthread_mutex_t *mutex;
};

static void leave(struct condition *condition) {
  if (__atomic_sub_fetch(&condition->waiters, 1, __ATOMIC_RELEASE) ==
      DESTROYING)
    hive_futex_wake(&condition->waiters, 1);
}

/* The program's cleanup handlers run with the mutex held. A signal that this
 * thread may have taken goes to another. */
static void give_up(void *argument) {
  const struct waiter *waiter = argument;
  wake(waiter->condition, 1);
  leave(waiter->condition);
  pthread_mutex_lock(waiter->mutex);
}

static int wait_for(struct condition *condition, pthread_mutex_t *mutex,
                    clockid_t clock, const struct timespec *deadline) {
  __atomic_fetch_add(&condition->waiters, 1, __ATOMIC_SEQ_CST);
  int sequence = __atomic_load_n(&condition->sequence, __ATOMIC_SEQ_CST);
  int error = pthread_mutex_unlock(mutex);
  if (error) {
    leave(condition);
    return error;
  }
  struct waiter waiter = {condition, mutex};
  pthread_cleanup_push(give_up, &waiter);
  do
    error = hive_futex_wait_cancellable(&condition->sequence, sequence, clock,
                                        deadline);
  while (error == EINTR);
  pthread_cleanup_pop(false);
  leave(condition);
  int lock_error = pthread_mutex_lock(mutex);
  return lock_error ? lock_error : error;
}

int pthread_cond_wait(pthread_cond_t *restrict object,
                      pthread_mutex_t *restrict mutex) {
  return hive_is_withheld(object)
             ? wait_for((struct condition *)object, mutex, CLOCK_REALTIME, NULL)
             : host_pthread_cond_wait(object, mutex);
}

int pthread_cond_timedwait(pthread_cond_t *restrict object,
                           pthread_mutex_t *restrict mutex,
                           const struct timespec *restrict deadline) {
  if (!hive_is_withheld(object))
    return ASK_HOST(pthread_cond_timedwait, object, mutex, IN(deadline));
  struct condition *condition = (struct condition *)object;
  return wait_for(condition, mutex, condition->clock, deadline);
}

#ifdef __GLIBC__
int pthread_cond_clockwait(pthread_cond_t *restrict object,
                           pthread_mutex_t *restrict mutex, clockid_t clock,
                           const struct timespec *restrict deadline) {
  if (!hive_is_withheld(object))
    return ASK_HOST(pthread_cond_clockwait, object, mutex, clock, IN(deadline));
  return hive_can_wait_on(clock)
             ? wait_for((struct condition *)object, mutex, clock, deadline)
             : EINVAL;
}
#endif

int pthread_cond_signal(pthread_cond_t *object) {
  return hive_is_withheld(object) ? wake((struct condition *)object, 1)
                                  : host_pthread_cond_signal(object);
}

int pthread_cond_broadcast(pthread_cond_t *object) {
  return hive_is_withheld(object) ? wake((struct condition *)object, INT_MAX)
                                  : host_pthread_cond_broadcast(object);
}
