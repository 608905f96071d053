/* Read-write locks in private memory; the host operates its own. By default
 * in both libcs, readers do not give way to a waiting writer. */
#include "runtime/domain/lock.h"
#include "runtime/libc/thread/shared.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

HIVE_IMPORT(pthread_rwlock_destroy);
HIVE_IMPORT(pthread_rwlock_rdlock);
HIVE_IMPORT(pthread_rwlock_tryrdlock);
HIVE_IMPORT(pthread_rwlock_wrlock);
HIVE_IMPORT(pthread_rwlock_trywrlock);
HIVE_IMPORT(pthread_rwlock_unlock);

/* The lock's first int counts readers, or is WRITER, and may have AWAITED. */
enum { READER = 1, WRITER = INT_MAX, AWAITED = INT_MIN };

static bool replace(int *state, int from, int to) {
  return __atomic_compare_exchange_n(state, &from, to, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_RELAXED);
}

static int acquire(pthread_rwlock_t *lock, int role, bool wait, clockid_t clock,
                   const struct timespec *deadline) {
  for (int *state = (int *)lock;;) {
    int seen = __atomic_load_n(state, __ATOMIC_RELAXED);
    int holders = seen & ~AWAITED;
    if (role == READER && holders == WRITER - 1)
      return EAGAIN;
    if (role == READER ? holders != WRITER : holders == 0) {
      if (replace(state, seen, seen + role))
        return 0;
    } else if (!wait) {
      return EBUSY;
    } else if (replace(state, seen, seen | AWAITED)) {
      int error = hive_futex_wait(state, seen | AWAITED, clock, deadline);
      if (error)
        return error;
    }
  }
}

#define ACQUIRE(name, role, wait)                                              \
  int name(pthread_rwlock_t *lock) {                                           \
    return hive_is_withheld(lock)                                              \
               ? acquire(lock, role, wait, CLOCK_REALTIME, NULL)               \
               : host_##name(lock);                                            \
  }

ACQUIRE(pthread_rwlock_rdlock, READER, true)
ACQUIRE(pthread_rwlock_tryrdlock, READER, false)
ACQUIRE(pthread_rwlock_wrlock, WRITER, true)
ACQUIRE(pthread_rwlock_trywrlock, WRITER, false)

#define ACQUIRE_TIMED(name, role)                                              \
  int name(pthread_rwlock_t *lock, const struct timespec *deadline) {          \
    return hive_is_withheld(lock)                                              \
               ? acquire(lock, role, true, CLOCK_REALTIME, deadline)           \
               : ASK_HOST(name, lock, IN(deadline));                           \
  }

ACQUIRE_TIMED(pthread_rwlock_timedrdlock, READER)
ACQUIRE_TIMED(pthread_rwlock_timedwrlock, WRITER)

#ifdef __GLIBC__
#define ACQUIRE_ON_CLOCK(name, role)                                           \
  int name(pthread_rwlock_t *lock, clockid_t clock,                            \
           const struct timespec *deadline) {                                  \
    if (!hive_is_withheld(lock))                                               \
      return ASK_HOST(name, lock, clock, IN(deadline));                        \
    return hive_can_wait_on(clock)                                             \
               ? acquire(lock, role, true, clock, deadline)                    \
               : EINVAL;                                                       \
  }

ACQUIRE_ON_CLOCK(pthread_rwlock_clockrdlock, READER)
ACQUIRE_ON_CLOCK(pthread_rwlock_clockwrlock, WRITER)
#endif

int pthread_rwlock_unlock(pthread_rwlock_t *lock) {
  if (!hive_is_withheld(lock))
    return host_pthread_rwlock_unlock(lock);
  int *state = (int *)lock, seen, next;
  do {
    seen = __atomic_load_n(state, __ATOMIC_RELAXED);
    int holders = seen & ~AWAITED;
    next = holders == WRITER || holders <= READER ? 0 : seen - READER;
  } while (!replace(state, seen, next));
  if (next == 0 && seen & AWAITED)
    hive_futex_wake(state, INT_MAX);
  return 0;
}

int pthread_rwlock_init(pthread_rwlock_t *restrict lock,
                        const pthread_rwlockattr_t *restrict attributes) {
  if (!hive_is_withheld(lock))
    return ASK_HOST(pthread_rwlock_init, lock, IN(attributes));
  int shared = PTHREAD_PROCESS_PRIVATE;
  if (attributes)
    pthread_rwlockattr_getpshared(attributes, &shared);
  if (shared != PTHREAD_PROCESS_PRIVATE)
    return ENOTSUP;
  *lock = (pthread_rwlock_t)PTHREAD_RWLOCK_INITIALIZER;
  return 0;
}

int pthread_rwlock_destroy(pthread_rwlock_t *lock) {
  return hive_is_withheld(lock) ? 0 : host_pthread_rwlock_destroy(lock);
}
