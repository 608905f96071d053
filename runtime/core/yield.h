/* The runtime's own signal, which the program never sees. It has a thread let
 * go of its instance's label for a moment, take any signal that it has
 * deferred, and notice if its call is dead. */
#ifndef HIVE_YIELD_H
#define HIVE_YIELD_H

#include "abi.h"

#include <signal.h>
#include <sys/syscall.h>

#define HIVE_YIELD_MARK 0x65766968

static inline void hive_ask_to_yield(long kernel_id) {
  siginfo_t info;
  __builtin_memset_inline(&info, 0, sizeof info);
  info.si_signo = SIGSEGV;
  info.si_code = SI_QUEUE;
  info.si_value.sival_int = HIVE_YIELD_MARK;
  hive_syscall(SYS_rt_tgsigqueueinfo, hive_syscall(SYS_getpid, 0, 0, 0, 0, 0),
               kernel_id, SIGSEGV, (uintptr_t)&info, 0);
}

static inline bool hive_is_yield(const siginfo_t *info) {
  return info->si_signo == SIGSEGV && info->si_code == SI_QUEUE &&
         info->si_value.sival_int == HIVE_YIELD_MARK;
}

#endif
