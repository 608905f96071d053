/* glibc's ways to set a handler. It calls its own sigaction directly, so each
 * of them is replaced. */
#include "runtime/host/host.h"
#include "runtime/host/interpose.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel insists on it, though the monitor's handler never returns. */
#define SA_RESTORER 0x04000000

struct kernel_action {
  sighandler_t handler;
  unsigned long flags;
  void (*restorer)(void);
  uint64_t mask;
};

int __hive_kernel_action(int number, const struct sigaction *action,
                         struct sigaction *old) {
  struct kernel_action wanted, previous;
  if (action)
    wanted = (struct kernel_action){action->sa_handler,
                                    (unsigned)action->sa_flags | SA_RESTORER,
                                    NULL, hive_mask_bits(&action->sa_mask)};
  if (syscall(SYS_rt_sigaction, number, action ? &wanted : NULL, &previous,
              sizeof previous.mask))
    return -1;
  if (old) {
    *old = (struct sigaction){.sa_handler = previous.handler,
                              .sa_flags = (int)previous.flags};
    memcpy(&old->sa_mask, &previous.mask, sizeof previous.mask);
  }
  return 0;
}

static sighandler_t set_handler(int number, sighandler_t handler, int flags) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = flags}, old;
  if (handler == SIG_ERR) {
    errno = EINVAL;
    return SIG_ERR;
  }
  return __hive_sigaction(number, &action, &old) ? SIG_ERR : old.sa_handler;
}

/* A bit for each signal that siginterrupt has asked to interrupt calls. */
static _Atomic uint64_t interrupting;

static uint64_t bit_of(int number) {
  return 1UL << ((unsigned)number - 1) % 64;
}

static sighandler_t set_lasting_handler(int number, sighandler_t handler) {
  return set_handler(number, handler,
                     interrupting & bit_of(number) ? 0 : SA_RESTART);
}
HIVE_INTERPOSE(signal, set_lasting_handler);
HIVE_INTERPOSE(bsd_signal, set_lasting_handler);
HIVE_INTERPOSE(ssignal, set_lasting_handler);

static sighandler_t set_handler_once(int number, sighandler_t handler) {
  return set_handler(number, handler, (int)(SA_RESETHAND | SA_NODEFER));
}
HIVE_INTERPOSE(sysv_signal, set_handler_once);
HIVE_INTERPOSE(__sysv_signal, set_handler_once);

static int set_interrupting(int number, int interrupts) {
  struct sigaction action;
  if (__hive_sigaction(number, NULL, &action))
    return -1;
  if (interrupts) {
    interrupting |= bit_of(number);
    action.sa_flags &= ~SA_RESTART;
  } else {
    interrupting &= ~bit_of(number);
    action.sa_flags |= SA_RESTART;
  }
  return __hive_sigaction(number, &action, NULL);
}
HIVE_INTERPOSE(siginterrupt, set_interrupting);

static sighandler_t set_disposition(int number, sighandler_t disposition) {
  struct sigaction action = {.sa_handler = disposition}, old;
  bool holds = disposition == SIG_HOLD;
  sigset_t set, blocked;
  if (sigemptyset(&set) || sigaddset(&set, number) ||
      __hive_sigaction(number, holds ? NULL : &action, &old) ||
      sigprocmask(holds ? SIG_BLOCK : SIG_UNBLOCK, &set, &blocked))
    return SIG_ERR;
  return sigismember(&blocked, number) ? SIG_HOLD : old.sa_handler;
}
HIVE_INTERPOSE(sigset, set_disposition);
