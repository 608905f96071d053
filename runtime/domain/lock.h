/* Futexes and a lock that work in private memory. */
#ifndef HIVE_LOCK_H
#define HIVE_LOCK_H

#include <stdbool.h>
#include <time.h>

/* Sleeps while *word is `expected`, until `deadline` on `clock` if there is
 * one. Returns 0, ETIMEDOUT or EINVAL, and may return early. Neither function
 * changes errno. */
int hive_futex_wait(int *word, int expected, clockid_t clock,
                    const struct timespec *deadline);
void hive_futex_wake(int *word, int count);

/* The same wait as a cancellation point, which also returns EINTR. */
int hive_futex_wait_cancellable(int *word, int expected, clockid_t clock,
                                const struct timespec *deadline);

/* A lock is an int in one of these states. */
enum { HIVE_UNLOCKED, HIVE_LOCKED, HIVE_CONTENDED };

/* Takes a lock that hive_try_lock could not. Returns as hive_futex_wait. */
int hive_lock_contended(int *lock, const struct timespec *deadline);

static inline bool hive_try_lock(int *lock) {
  int expected = HIVE_UNLOCKED;
  return __atomic_compare_exchange_n(lock, &expected, HIVE_LOCKED, false,
                                     __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
}

static inline void hive_lock(int *lock) {
  if (__builtin_expect(!hive_try_lock(lock), 0))
    hive_lock_contended(lock, NULL);
}

static inline void hive_unlock(int *lock) {
  int state = __atomic_exchange_n(lock, HIVE_UNLOCKED, __ATOMIC_RELEASE);
  if (__builtin_expect(state == HIVE_CONTENDED, 0))
    hive_futex_wake(lock, 1);
}

#endif
