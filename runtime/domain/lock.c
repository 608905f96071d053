#include "runtime/domain/lock.h"

#include "runtime/domain/kernel.h"

#include <errno.h>

enum {
  FUTEX_WAKE = 1,
  FUTEX_WAIT_BITSET = 9,
  FUTEX_PRIVATE = 128,
  FUTEX_CLOCK_REALTIME = 256,
  FUTEX_ANY_WAITER = -1,
};

static int wait_by(__typeof__(hive_kernel_call) *call, int *word, int expected,
                   clockid_t clock, const struct timespec *deadline) {
  /* The kernel calls a time before the epoch invalid; it has only passed. */
  if (deadline && deadline->tv_sec < 0)
    return ETIMEDOUT;
  long operation = FUTEX_WAIT_BITSET | FUTEX_PRIVATE |
                   (clock == CLOCK_REALTIME ? FUTEX_CLOCK_REALTIME : 0);
  long error =
      -call(SYS_futex, (long)hive_kernel_buffer(word, sizeof *word), operation,
            expected, (long)hive_kernel_buffer(deadline, sizeof *deadline), 0,
            FUTEX_ANY_WAITER);
  return error == EAGAIN ? 0 : (int)error;
}

int hive_futex_wait(int *word, int expected, clockid_t clock,
                    const struct timespec *deadline) {
  int error = wait_by(hive_kernel_call, word, expected, clock, deadline);
  return error == EINTR ? 0 : error;
}

int hive_futex_wait_cancellable(int *word, int expected, clockid_t clock,
                                const struct timespec *deadline) {
  return wait_by(hive_kernel_wait, word, expected, clock, deadline);
}

void hive_futex_wake(int *word, int count) {
  /* Another thread may have freed the word by now, so it is not touched. */
  HIVE_KERNEL_CALL(SYS_futex, hive_kernel_buffer(word, 0),
                   FUTEX_WAKE | FUTEX_PRIVATE, count);
}

int hive_lock_contended(int *lock, const struct timespec *deadline) {
  while (__atomic_exchange_n(lock, HIVE_CONTENDED, __ATOMIC_ACQUIRE) !=
         HIVE_UNLOCKED) {
    int error = hive_futex_wait(lock, HIVE_CONTENDED, CLOCK_REALTIME, deadline);
    if (error)
      return error;
  }
  return 0;
}
