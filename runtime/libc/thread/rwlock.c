/* Read-write locks in private memory; the host operates its own. As in musl,
 * readers do not give way to a waiting writer. */
#include "runtime/domain/lock.h"
#include "runtime/libc/wrappers/wrap.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

HIVE_IMPORT(pthread_rwlock_init);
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

static int acquire(pthread_rwlock_t *lock, int role, bool wait) {
  for (int *state = lock->__u.__i;;) {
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
      hive_futex_wait(state, seen | AWAITED, CLOCK_REALTIME, NULL);
    }
  }
}

#define ACQUIRE(name, role, wait)                                              \
  int name(pthread_rwlock_t *lock) {                                           \
    return hive_is_private(lock) ? acquire(lock, role, wait)                   \
                                 : host_##name(lock);                          \
  }

ACQUIRE(pthread_rwlock_rdlock, READER, true)
ACQUIRE(pthread_rwlock_tryrdlock, READER, false)
ACQUIRE(pthread_rwlock_wrlock, WRITER, true)
ACQUIRE(pthread_rwlock_trywrlock, WRITER, false)

int pthread_rwlock_unlock(pthread_rwlock_t *lock) {
  if (!hive_is_private(lock))
    return host_pthread_rwlock_unlock(lock);
  int *state = lock->__u.__i, seen, next;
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
  if (!hive_is_private(lock)) {
    LOANS;
    int error = host_pthread_rwlock_init(lock, IN(attributes));
    hive_settle(&loans, true);
    return error;
  }
  if (attributes && attributes->__attr[0] != PTHREAD_PROCESS_PRIVATE)
    return ENOTSUP;
  *lock = (pthread_rwlock_t)PTHREAD_RWLOCK_INITIALIZER;
  return 0;
}

int pthread_rwlock_destroy(pthread_rwlock_t *lock) {
  return hive_is_private(lock) ? 0 : host_pthread_rwlock_destroy(lock);
}
