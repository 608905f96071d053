/* What the private locks have in common. */
#ifndef HIVE_THREAD_SHARED_H
#define HIVE_THREAD_SHARED_H

#include "runtime/libc/wrappers/wrap.h"

#include <time.h>

static inline bool hive_can_wait_on(clockid_t clock) {
  return clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC;
}

/* The result of the host's `function`, which is lent what it needs. */
#define ASK_HOST(function, ...)                                                \
  ({                                                                           \
    HIVE_IMPORT(function);                                                     \
    LOANS;                                                                     \
    int result = host_##function(__VA_ARGS__);                                 \
    hive_settle(&loans, result == 0);                                          \
    result;                                                                    \
  })

#endif
