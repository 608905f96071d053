/* Futexes and a lock that work in private memory. */
#ifndef HIVE_LOCK_H
#define HIVE_LOCK_H

#include <stdbool.h>
#include <time.h>

enum {
  FUTEX_WAIT = 0,
  FUTEX_WAKE = 1,
  FUTEX_WAIT_BITSET = 9,
  FUTEX_WAKE_BITSET = 10,
  FUTEX_PRIVATE = 128,
  FUTEX_CLOCK_REALTIME = 256,
  FUTEX_ANY_WAITER = -1,
};

/* A stand-in is a public word, on which threads sleep in place of a private
 * one. The first function turns a wait into a wait on it, and returns false if
 * *word has changed already. The second returns it, for waking all who wait. */
bool hive_use_stand_in(int **word, int *expected);
int *hive_advance_stand_in(const int *word);

/* Sleeps while *word is `expected`, until `deadline` on `clock` if there is
 * one. Returns 0, and may do so early. With a deadline it can also return
 * ETIMEDOUT or EINVAL. Neither function changes errno. */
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
