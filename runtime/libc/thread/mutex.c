/* Mutexes in private memory. One in the host's memory may be shared with the
 * host, so it stays the host's to operate. */
#include "runtime/domain/lock.h"
#include "runtime/libc/thread/shared.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

HIVE_IMPORT(pthread_mutex_destroy);
HIVE_IMPORT(pthread_mutex_lock);
HIVE_IMPORT(pthread_mutex_trylock);
HIVE_IMPORT(pthread_mutex_unlock);

/* libc's static initialisers are zeros, apart from the type. */
struct __attribute__((may_alias)) mutex {
  int lock;
  unsigned owner; /* A thread's number plus one, if the type has owners. */
  unsigned depth; /* Locks beyond the first. */
  int unused, type;
};
_Static_assert(sizeof(struct mutex) <= sizeof(pthread_mutex_t), "it must fit");
#ifdef __GLIBC__
_Static_assert(offsetof(struct mutex, type) ==
                   offsetof(pthread_mutex_t, __data.__kind),
               "PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP must set the type");
#endif

static bool has_owners(const struct mutex *mutex) {
  return mutex->type == PTHREAD_MUTEX_RECURSIVE ||
         mutex->type == PTHREAD_MUTEX_ERRORCHECK;
}

static unsigned this_thread(void) {
  return ((hive_current_lane() - HIVE_THREADS) >> HIVE_THREAD_BITS) + 1;
}

static bool is_mine(const struct mutex *mutex) {
  return __atomic_load_n(&mutex->owner, __ATOMIC_RELAXED) == this_thread();
}

static int wait_for(int *lock, clockid_t clock,
                    const struct timespec *deadline) {
  int error = 0;
  while (!error && __atomic_exchange_n(lock, HIVE_CONTENDED,
                                       __ATOMIC_ACQUIRE) != HIVE_UNLOCKED)
    error = hive_futex_wait(lock, HIVE_CONTENDED, clock, deadline);
  return error;
}

static inline int acquire(struct mutex *mutex, bool wait, clockid_t clock,
                          const struct timespec *deadline) {
  if (has_owners(mutex) && is_mine(mutex)) {
    if (mutex->type == PTHREAD_MUTEX_ERRORCHECK)
      return wait ? EDEADLK : EBUSY;
    if (mutex->depth == UINT_MAX)
      return EAGAIN;
    mutex->depth++;
    return 0;
  }
  if (!hive_try_lock(&mutex->lock)) {
    int error = wait ? wait_for(&mutex->lock, clock, deadline) : EBUSY;
    if (error)
      return error;
  }
  if (has_owners(mutex))
    __atomic_store_n(&mutex->owner, this_thread(), __ATOMIC_RELAXED);
  return 0;
}

int pthread_mutex_init(pthread_mutex_t *restrict mutex,
                       const pthread_mutexattr_t *restrict attributes) {
  if (!hive_is_withheld(mutex))
    return ASK_HOST(pthread_mutex_init, mutex, IN(attributes));
  int type = PTHREAD_MUTEX_NORMAL, shared = PTHREAD_PROCESS_PRIVATE;
  int robust = PTHREAD_MUTEX_STALLED, protocol = PTHREAD_PRIO_NONE;
  if (attributes) {
    pthread_mutexattr_gettype(attributes, &type);
    pthread_mutexattr_getpshared(attributes, &shared);
    pthread_mutexattr_getrobust(attributes, &robust);
    pthread_mutexattr_getprotocol(attributes, &protocol);
  }
  if (shared != PTHREAD_PROCESS_PRIVATE || robust != PTHREAD_MUTEX_STALLED ||
      protocol != PTHREAD_PRIO_NONE)
    return ENOTSUP;
  *(struct mutex *)mutex = (struct mutex){.type = type};
  return 0;
}

int pthread_mutex_destroy(pthread_mutex_t *mutex) {
  if (!hive_is_withheld(mutex))
    return host_pthread_mutex_destroy(mutex);
#ifdef __GLIBC__
  if (((struct mutex *)mutex)->lock != HIVE_UNLOCKED)
    return EBUSY;
#endif
  return 0;
}

int pthread_mutex_lock(pthread_mutex_t *mutex) {
  return hive_is_withheld(mutex)
             ? acquire((struct mutex *)mutex, true, CLOCK_REALTIME, NULL)
             : host_pthread_mutex_lock(mutex);
}

int pthread_mutex_trylock(pthread_mutex_t *mutex) {
  return hive_is_withheld(mutex)
             ? acquire((struct mutex *)mutex, false, CLOCK_REALTIME, NULL)
             : host_pthread_mutex_trylock(mutex);
}

int pthread_mutex_timedlock(pthread_mutex_t *restrict mutex,
                            const struct timespec *restrict deadline) {
  return hive_is_withheld(mutex)
             ? acquire((struct mutex *)mutex, true, CLOCK_REALTIME, deadline)
             : ASK_HOST(pthread_mutex_timedlock, mutex, IN(deadline));
}

#ifdef __GLIBC__
int pthread_mutex_clocklock(pthread_mutex_t *restrict mutex, clockid_t clock,
                            const struct timespec *restrict deadline) {
  if (!hive_is_withheld(mutex))
    return ASK_HOST(pthread_mutex_clocklock, mutex, clock, IN(deadline));
  return hive_can_wait_on(clock)
             ? acquire((struct mutex *)mutex, true, clock, deadline)
             : EINVAL;
}
#endif

int pthread_mutex_unlock(pthread_mutex_t *object) {
  if (!hive_is_withheld(object))
    return host_pthread_mutex_unlock(object);
  struct mutex *mutex = (struct mutex *)object;
  if (has_owners(mutex)) {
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
