/* Spin locks in private memory; the host operates its own. */
#include "runtime/domain/lock.h"
#include "runtime/libc/thread/shared.h"

#include <errno.h>
#include <pthread.h>

int pthread_spin_init(pthread_spinlock_t *lock, int shared) {
  if (!hive_is_withheld((int *)lock))
    return ASK_HOST(pthread_spin_init, lock, shared);
  *lock = HIVE_UNLOCKED;
  return 0;
}

int pthread_spin_destroy(pthread_spinlock_t *lock) { return 0; }

int pthread_spin_trylock(pthread_spinlock_t *lock) {
  if (!hive_is_withheld((int *)lock))
    return ASK_HOST(pthread_spin_trylock, lock);
  return hive_try_lock((int *)lock) ? 0 : EBUSY;
}

int pthread_spin_lock(pthread_spinlock_t *lock) {
  if (!hive_is_withheld((int *)lock))
    return ASK_HOST(pthread_spin_lock, lock);
  hive_lock((int *)lock);
  return 0;
}

int pthread_spin_unlock(pthread_spinlock_t *lock) {
  if (!hive_is_withheld((int *)lock))
    return ASK_HOST(pthread_spin_unlock, lock);
  hive_unlock((int *)lock);
  return 0;
}
