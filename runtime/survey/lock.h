/* One thread at a time uses the list of violations, with every signal blocked.
 * The lock holds a process id, so that the child of a fork can tell that the
 * holder is not among its threads. */
#ifndef HIVE_SURVEY_LOCK_H
#define HIVE_SURVEY_LOCK_H

#include "runtime/core/abi.h"

#include <sys/syscall.h>
#include <time.h>

extern long __hive_survey_lock __attribute__((visibility("hidden")));

/* The holder may be waiting for the symbolizer, so this does not spin. */
static inline void hive_lock_survey(void) {
  static const struct timespec pause = {.tv_nsec = 50000};
  long self = hive_syscall(SYS_getpid, 0, 0, 0, 0, 0);
  while (__atomic_exchange_n(&__hive_survey_lock, self, __ATOMIC_ACQUIRE) ==
         self)
    hive_syscall(SYS_nanosleep, (uintptr_t)&pause, 0, 0, 0, 0);
}

static inline void hive_unlock_survey(void) {
  __atomic_store_n(&__hive_survey_lock, 0, __ATOMIC_RELEASE);
}

#endif
