#include "runtime/domain/lock.h"

#include "runtime/domain/domain.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

HIVE_IMPORT(syscall);

enum {
  FUTEX_WAKE = 1,
  FUTEX_WAIT_BITSET = 9,
  FUTEX_PRIVATE = 128,
  FUTEX_CLOCK_REALTIME = 256,
  FUTEX_ANY_WAITER = -1,
};

/* Returns an error number. */
static int futex(void *word, long operation, long value, void *deadline) {
  int saved = errno;
  long result = host_syscall(SYS_futex, word, operation | FUTEX_PRIVATE, value,
                             deadline, 0L, (long)FUTEX_ANY_WAITER);
  int error = result < 0 ? errno : 0;
  errno = saved;
  return error;
}

int hive_futex_wait(int *word, int expected, clockid_t clock,
                    const struct timespec *deadline) {
  /* The kernel calls a time before the epoch invalid; it has only passed. */
  if (deadline && deadline->tv_sec < 0)
    return ETIMEDOUT;
  long operation =
      FUTEX_WAIT_BITSET | (clock == CLOCK_REALTIME ? FUTEX_CLOCK_REALTIME : 0);
  int error = futex(hive_kernel_buffer(word, sizeof *word), operation, expected,
                    hive_kernel_buffer(deadline, sizeof *deadline));
  return error == ETIMEDOUT || error == EINVAL ? error : 0;
}

void hive_futex_wake(int *word, int count) {
  /* Another thread may have freed the word by now, so it is not touched. */
  futex(hive_kernel_buffer(word, 0), FUTEX_WAKE, count, NULL);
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
