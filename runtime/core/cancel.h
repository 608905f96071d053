/* How a domain's own system call is a cancellation point, on glibc.
 *
 * glibc's way takes a call out before and after. Most programs never cancel a
 * thread, so until one does, a domain only marks that it is waiting, and
 * pthread_cancel sees to the threads that it finds so.
 */
#ifndef HIVE_CANCEL_H
#define HIVE_CANCEL_H

#include "abi.h"

extern bool __hive_has_cancelled;

/* By the number of the thread's record. */
extern struct hive_waiter {
  _Alignas(64) bool is_waiting;
  /* On AArch64: whose system call the host is making, as a handle, or 0. */
  uint64_t caller;
} __hive_waiters[HIVE_MAX_THREADS];

#endif
