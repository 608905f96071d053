#include "ending.h"

#include "options.h"

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The id of the process that is reporting. The child of a fork sees its
 * parent's here, and so does not wait for a thread that it lacks. */
static pid_t reporter;

/* The runtime wraps libc's signal functions, so these go to the kernel. */
static void set_signal_mask(uint64_t mask) {
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, NULL, sizeof mask);
}

static void restore_default_action(int number) {
  static const uint64_t default_action[4];
  syscall(SYS_rt_sigaction, number, default_action, NULL, sizeof(uint64_t));
}

/* A core file would hold every domain's memory. */
static void forbid_core_file(void) {
  prctl(PR_SET_DUMPABLE, 0UL);
  syscall(SYS_prlimit64, 0, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
}

void __hive_begin_report(void) {
  /* With every signal blocked, a fault in the report kills the process, so the
   * reporting thread never comes back here. */
  set_signal_mask(UINT64_MAX);
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
  pid_t self = getpid();
  if (__atomic_exchange_n(&reporter, self, __ATOMIC_ACQUIRE) == self)
    for (;;)
      pause();
  forbid_core_file();
}

void __hive_end_report(void) {
  if (__hive_options.abort_on_error) {
    restore_default_action(SIGABRT);
    set_signal_mask(~(UINT64_C(1) << (SIGABRT - 1)));
    syscall(SYS_tgkill, getpid(), gettid(), SIGABRT);
  }
  _exit(__hive_options.exitcode);
}
