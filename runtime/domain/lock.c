#include "runtime/domain/lock.h"

#include "runtime/domain/boundary/table.h"
#include "runtime/domain/kernel.h"

#include <errno.h>
#include <hive.h>
#include <limits.h>

/* Linux tells futexes apart by their tags too, and an instance's tag changes.
 * A Realm's words it cannot read at all. So threads wait on one of these
 * instead, which every wake-up advances. Whoever changes them can only spoil
 * the timing. */
enum { STAND_INS = 1024 };
HIVE_HOST static int stand_ins[STAND_INS];

static int *stand_in_for(const int *word) {
  return &stand_ins[hive_scatter((uintptr_t)word) % STAND_INS];
}

bool hive_use_stand_in(int **word, int *expected) {
  int *stand_in = stand_in_for(*word);
  int turn = __atomic_load_n(stand_in, __ATOMIC_SEQ_CST);
  if (__atomic_load_n(*word, __ATOMIC_SEQ_CST) != *expected)
    return false;
  *word = stand_in;
  *expected = turn;
  return true;
}

HIVE_HOST static void advance_for_sandbox(size_t index) {
  __atomic_add_fetch(&stand_ins[index % STAND_INS], 1, __ATOMIC_SEQ_CST);
}

int *hive_advance_stand_in(const int *word) {
  int *stand_in = stand_in_for(word);
  if (HIVE_FOR_SANDBOX)
    advance_for_sandbox(stand_in - stand_ins);
  else
    __atomic_add_fetch(stand_in, 1, __ATOMIC_SEQ_CST);
  return stand_in;
}

static int wait_by(__typeof__(hive_kernel_call) *call, int *word, int expected,
                   clockid_t clock, const struct timespec *deadline) {
  /* The kernel calls a time before the epoch invalid; it has only passed. */
  if (deadline && deadline->tv_sec < 0)
    return ETIMEDOUT;
  if (HIVE_TAG_CHANGES && hive_is_private(word) &&
      !hive_use_stand_in(&word, &expected))
    return 0;
  long operation = FUTEX_WAIT_BITSET | FUTEX_PRIVATE |
                   (clock == CLOCK_REALTIME ? FUTEX_CLOCK_REALTIME : 0);
  long error =
      -call(SYS_futex, (long)hive_kernel_buffer(word, sizeof *word), operation,
            expected, (long)hive_kernel_buffer(deadline, sizeof *deadline), 0,
            FUTEX_ANY_WAITER);
  /* Nobody expects a wait without a deadline to fail, and would go on as if it
   * had the lock. So a reply that cannot be true is an early wake-up. */
  bool is_possible =
      error == EINTR || (deadline && (error == ETIMEDOUT || error == EINVAL));
  return is_possible ? (int)error : 0;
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
  if (HIVE_TAG_CHANGES && hive_is_private(word)) {
    word = hive_advance_stand_in(word);
    count = INT_MAX;
  }
  /* Another thread may have freed the word by now, so it is not touched. */
  HIVE_KERNEL_CALL(SYS_futex, hive_kernel_buffer(word, 0),
                   FUTEX_WAKE | FUTEX_PRIVATE, count);
}

int hive_lock_contended(int *lock, const struct timespec *deadline) {
  /* An overflow has reached it, and nobody would ever wake this thread. */
  if ((unsigned)__atomic_load_n(lock, __ATOMIC_RELAXED) > HIVE_CONTENDED)
    __builtin_trap();
  while (__atomic_exchange_n(lock, HIVE_CONTENDED, __ATOMIC_ACQUIRE) !=
         HIVE_UNLOCKED) {
    int error = hive_futex_wait(lock, HIVE_CONTENDED, CLOCK_REALTIME, deadline);
    if (error)
      return error;
  }
  return 0;
}
