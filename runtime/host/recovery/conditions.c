/* Notices an overflow in the arithmetic of a HIVE_ENSURES. */
#include "runtime/include/hive/wrappers.h"

/* A count, so that a signal handler's conditions cannot hide one. */
static _Thread_local size_t overflows;

size_t __hive_overflows(void) { return overflows; }

__hive_count __hive_fitting(__hive_count value, long long least,
                            unsigned long long most) {
  if (value >= least && value <= most)
    return value;
  overflows++;
  return 0;
}
