/* Mutexes in private memory. One in the host's memory may be shared with the
 * host, so it stays the host's to operate. */
#include "runtime/domain/lock.h"
#include "runtime/libc/wrappers/wrap.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

HIVE_IMPORT(pthread_mutex_init);
HIVE_IMPORT(pthread_mutex_destroy);
HIVE_IMPORT(pthread_mutex_lock);
HIVE_IMPORT(pthread_mutex_trylock);
HIVE_IMPORT(pthread_mutex_timedlock);
HIVE_IMPORT(pthread_mutex_unlock);

/* All zeros is PTHREAD_MUTEX_INITIALIZER. */
struct __attribute__((may_alias)) mutex {
  int type, lock;
  unsigned owner; /* A thread's number plus one, unless the type is normal. */
  unsigned depth; /* Locks beyond the first. */
};
_Static_assert(sizeof(struct mutex) <= sizeof(pthread_mutex_t), "it must fit");

/* The bits of musl's attribute that hold the type. The others ask for a robust,
 * process-shared or priority-inheriting mutex. */
enum { TYPE_BITS = 3 };

static unsigned this_thread(void) {
  return ((hive_current_lane() - HIVE_THREADS) >> HIVE_THREAD_BITS) + 1;
}

static bool is_mine(const struct mutex *mutex) {
  return __atomic_load_n(&mutex->owner, __ATOMIC_RELAXED) == this_thread();
}

static inline int acquire(struct mutex *mutex, bool wait,
                          const struct timespec *deadline) {
  if (mutex->type != PTHREAD_MUTEX_NORMAL && is_mine(mutex)) {
    if (mutex->type == PTHREAD_MUTEX_ERRORCHECK)
      return wait ? EDEADLK : EBUSY;
    if (mutex->depth == UINT_MAX)
      return EAGAIN;
    mutex->depth++;
    return 0;
  }
  if (!hive_try_lock(&mutex->lock)) {
    int error = wait ? hive_lock_contended(&mutex->lock, deadline) : EBUSY;
    if (error)
      return error;
  }
  if (mutex->type != PTHREAD_MUTEX_NORMAL)
    __atomic_store_n(&mutex->owner, this_thread(), __ATOMIC_RELAXED);
  return 0;
}

int pthread_mutex_init(pthread_mutex_t *restrict mutex,
                       const pthread_mutexattr_t *restrict attributes) {
  if (!hive_is_private(mutex)) {
    LOANS;
    int error = host_pthread_mutex_init(mutex, IN(attributes));
    hive_settle(&loans, true);
    return error;
  }
  unsigned type = attributes ? attributes->__attr : PTHREAD_MUTEX_NORMAL;
  if (type & ~TYPE_BITS)
    return ENOTSUP;
  *(struct mutex *)mutex = (struct mutex){.type = (int)type};
  return 0;
}

int pthread_mutex_destroy(pthread_mutex_t *mutex) {
  return hive_is_private(mutex) ? 0 : host_pthread_mutex_destroy(mutex);
}

int pthread_mutex_lock(pthread_mutex_t *mutex) {
  return hive_is_private(mutex) ? acquire((struct mutex *)mutex, true, NULL)
                                : host_pthread_mutex_lock(mutex);
}

int pthread_mutex_trylock(pthread_mutex_t *mutex) {
  return hive_is_private(mutex) ? acquire((struct mutex *)mutex, false, NULL)
                                : host_pthread_mutex_trylock(mutex);
}

int pthread_mutex_timedlock(pthread_mutex_t *restrict mutex,
                            const struct timespec *restrict deadline) {
  if (hive_is_private(mutex))
    return acquire((struct mutex *)mutex, true, deadline);
  LOANS;
  int error = host_pthread_mutex_timedlock(mutex, IN(deadline));
  hive_settle(&loans, true);
  return error;
}

int pthread_mutex_unlock(pthread_mutex_t *object) {
  if (!hive_is_private(object))
    return host_pthread_mutex_unlock(object);
  struct mutex *mutex = (struct mutex *)object;
  if (mutex->type != PTHREAD_MUTEX_NORMAL) {
    if (!is_mine(mutex))
      return EPERM;
    if (mutex->depth) {
      mutex->depth--;
      return 0;
    }
    __atomic_store_n(&mutex->owner, 0, __ATOMIC_RELAXED);
  }
  hive_unlock(&mutex->lock);
  return 0;
}
