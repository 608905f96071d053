/* Makes a domain's system call, and says so where a discard will look. */
#include "runtime/core/cancel.h"
#include "runtime/host/recovery/recovery.h"

#include <unistd.h>

/* musl's system call that can be cancelled. */
long __syscall_cp(long, long, long, long, long, long, long);

static long call(bool is_cancellable, long number, long a, long b, long c,
                 long d, long e, long f) {
  if (is_cancellable)
    return __syscall_cp(number, a, b, c, d, e, f);
  int saved = errno;
  long result = syscall(number, a, b, c, d, e, f);
  if (result == -1)
    result = -errno;
  errno = saved;
  return result;
}

long __hive_call_kernel(uint64_t caller, uint64_t resets, bool is_cancellable,
                        long number, long a, long b, long c, long d, long e,
                        long f) {
  uint64_t *mark = &__hive_waiters[__hive_thread_number].caller;
  __atomic_store_n(mark, caller, __ATOMIC_SEQ_CST);
  long result = resets == __atomic_load_n(&__hive_resets, __ATOMIC_SEQ_CST)
                    ? call(is_cancellable, number, a, b, c, d, e, f)
                    : HIVE_ASK_AGAIN;
  __atomic_store_n(mark, 0, __ATOMIC_RELEASE);
  return result;
}
