/* Keeps a lock usable in the child of a fork, which has no other threads. */
#ifndef HIVE_FORK_H
#define HIVE_FORK_H

#include "runtime/domain/domain.h"

#include <hive.h>
#include <pthread.h>

/* Runs lock() in the domain before each fork, and unlock() after it in both
 * processes. Once in a file.
 *
 * The handlers are registered first, so they come after the program's own,
 * which may need the lock. Anyone can call an entry: `held` stops the second
 * from releasing a lock that is somebody else's. */
#define HIVE_LOCK_ACROSS_FORK(lock, unlock)                                    \
  HIVE_IMPORT(pthread_atfork);                                                 \
  static bool held_across_fork;                                                \
  PRI_ENTRY(__template) static void before_fork(void) {                        \
    lock();                                                                    \
    __atomic_store_n(&held_across_fork, true, __ATOMIC_RELEASE);               \
  }                                                                            \
  PRI_ENTRY(__template) static void after_fork(void) {                         \
    if (__atomic_exchange_n(&held_across_fork, false, __ATOMIC_ACQUIRE))       \
      unlock();                                                                \
  }                                                                            \
  HIVE_HOST __attribute__((constructor(101))) static void watch_forks(void) {  \
    host_pthread_atfork(before_fork, after_fork, after_fork);                  \
  }                                                                            \
  _Static_assert(true, "takes a semicolon")

#endif
