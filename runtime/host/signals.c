/* The program's signal handlers. The kernel knows only the monitor's, so the
 * runtime stands in for libc's signal functions. */
#include "interpose.h"
#include "recovery/recovery.h"
#include "runtime/kernel/host/defences.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

/* The kernel's own limit. glibc's MINSIGSTKSZ is a larger recommendation. */
#define SMALLEST_SIGNAL_STACK 2048

struct sigaction __hive_actions[_NSIG];
_Thread_local stack_t __hive_signal_stack;

/* Held with signals blocked. It holds a process id, so that the child of a fork
 * can tell that the holder is not among its threads. */
static pid_t actions_lock;
/* Odd while it is held, so that a handler can read an action without it. */
static _Atomic unsigned actions_version;

static void lock_actions(void) {
  pid_t self = getpid();
  while (__atomic_exchange_n(&actions_lock, self, __ATOMIC_ACQUIRE) == self)
    sched_yield();
  actions_version |= 1;
}

static void unlock_actions(void) {
  actions_version++;
  __atomic_store_n(&actions_lock, 0, __ATOMIC_RELEASE);
}

uint64_t __hive_swap_signal_mask(uint64_t mask) {
  uint64_t old;
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, &old, sizeof mask);
  return old;
}

static struct sigaction current_action(int number) {
  const struct sigaction *own = __hive_child_action(number);
  return own ? *own : __hive_actions[number];
}

/* Whether the runtime takes a signal even if the program has no handler. */
static bool is_watched(int number) {
  return hive_is_fault_signal(number) ||
         hive_filter_signals() >> (number - 1) & 1;
}

static int install(int number, const struct sigaction *action, bool in_child) {
  struct sigaction real = *action;
  if (!hive_has_handler(action) && (in_child || !is_watched(number)))
    return __hive_kernel_action(number, action, NULL);
  real.sa_sigaction = __hive_monitor.signal;
  real.sa_flags &= SA_RESTART | SA_NOCLDSTOP | SA_NOCLDWAIT | SA_ONSTACK;
  real.sa_flags |= SA_SIGINFO;
  /* A discard interrupts its dead calls' waits with this one. */
  if (number == SIGSEGV && hive_may_discard())
    real.sa_flags &= ~SA_RESTART;
  if (!__hive_monitor.is_closed_to_kernel || !hive_has_handler(action))
    real.sa_flags |= SA_ONSTACK;
  memset(&real.sa_mask, 0xff, sizeof real.sa_mask);
  if (__hive_kernel_action(number, &real, NULL))
    return -1;
  struct sigaction *entry =
      in_child ? __hive_add_child_action(number) : &__hive_actions[number];
  if (entry)
    *entry = *action;
  return entry ? 0 : -1;
}

/* A vfork child changes nothing of its parent's, the lock included. Returns
 * whether this is one. */
static bool begin_change(void) {
  bool in_child = __hive_in_vfork_child();
  if (!in_child)
    lock_actions();
  return in_child;
}

static void end_change(bool in_child) {
  if (!in_child)
    unlock_actions();
}

void __hive_watch_faults(void) {
  for (int number = 1; number < _NSIG; number++) {
    struct sigaction inherited;
    if (is_watched(number) &&
        __hive_kernel_action(number, NULL, &inherited) == 0)
      install(number, &inherited, false);
  }
  __hive_swap_signal_mask(__hive_swap_signal_mask(0) &
                          ~(HIVE_UNBLOCKABLE | hive_filter_signals()));
}

int __hive_change_action(int number, const struct sigaction *action,
                         struct sigaction *old) {
  __hive_start_up();
  struct sigaction wanted = action ? *action : (struct sigaction){0}, previous;
  uint64_t mask = __hive_swap_signal_mask(-1UL);
  bool in_child = begin_change();
  int result = __hive_kernel_action(number, NULL, &previous);
  if (result == 0 && previous.sa_sigaction == __hive_monitor.signal)
    previous = current_action(number);
  if (result == 0 && action)
    result = install(number, &wanted, in_child);
  end_change(in_child);
  __hive_swap_signal_mask(mask);
  if (result == 0 && old)
    *old = previous;
  return result;
}

int __hive_sigaction(int number, const struct sigaction *action,
                     struct sigaction *old) {
  if (number < 1 || number >= _NSIG || HIVE_LIBC_SIGNALS >> (number - 1) & 1) {
    errno = EINVAL;
    return -1;
  }
  return __hive_change_action(number, action, old);
}
HIVE_INTERPOSE(sigaction, __hive_sigaction);
HIVE_INTERPOSE(__sigaction, __hive_sigaction);

static int change_thread_mask(int how, const sigset_t *set, sigset_t *old) {
  uint64_t bits = set ? hive_mask_bits(set) : 0;
  if (how != SIG_UNBLOCK)
    bits &= ~(HIVE_UNBLOCKABLE | HIVE_LIBC_SIGNALS | hive_filter_signals());
  return (int)-hive_syscall(SYS_rt_sigprocmask, how, set ? (uintptr_t)&bits : 0,
                            (uintptr_t)old, sizeof bits, 0);
}
HIVE_INTERPOSE(pthread_sigmask, change_thread_mask);

static int change_mask(int how, const sigset_t *set, sigset_t *old) {
  int error = change_thread_mask(how, set, old);
  if (error)
    errno = error;
  return error ? -1 : 0;
}
HIVE_INTERPOSE(sigprocmask, change_mask);

/* The kernel gets it only while the thread has no active record. */
void __hive_offer_signal_stack(void) {
  __hive_monitor.request(HIVE_REQUEST_SIGNAL_STACK,
                         (uintptr_t)__hive_signal_stack.ss_sp,
                         __hive_signal_stack.ss_size);
}

static int change_signal_stack(const stack_t *stack, stack_t *old) {
  __hive_start_up();
  if (stack && __hive_in_vfork_child())
    return (int)syscall(SYS_sigaltstack, stack, old);
  stack_t previous = __hive_signal_stack;
  bool in_use = hive_on_signal_stack((uintptr_t)__builtin_frame_address(0));
  previous.ss_flags = in_use ? SS_ONSTACK : previous.ss_size ? 0 : SS_DISABLE;
  if (stack) {
    bool enable = stack->ss_flags == 0;
    if (in_use || (enable ? stack->ss_size < SMALLEST_SIGNAL_STACK
                          : stack->ss_flags != SS_DISABLE)) {
      errno = in_use ? EPERM : enable ? ENOMEM : EINVAL;
      return -1;
    }
    uint64_t mask = __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
    __hive_signal_stack = enable ? *stack : (stack_t){0};
    __hive_offer_signal_stack();
    __hive_swap_signal_mask(mask);
  }
  if (old)
    *old = previous;
  return 0;
}
HIVE_INTERPOSE(sigaltstack, change_signal_stack);

static struct sigaction take_action(int number) {
  unsigned version = actions_version;
  struct sigaction action = current_action(number);
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  if (version % 2 == 0 && version == actions_version &&
      !(action.sa_flags & SA_RESETHAND))
    return action;

  bool in_child = begin_change();
  action = current_action(number);
  if (hive_has_handler(&action) && (action.sa_flags & SA_RESETHAND)) {
    struct sigaction reset = {.sa_handler = SIG_DFL};
    if (!in_child)
      __hive_actions[number] = reset;
    install(number, &reset, in_child);
  }
  end_change(in_child);
  return action;
}

static void swap_context_mask(ucontext_t *context, uint64_t *mask) {
  uint64_t old = hive_mask_bits(&context->uc_sigmask);
  memcpy(&context->uc_sigmask, mask, sizeof *mask);
  *mask = old;
}

void __hive_run_action(siginfo_t *info, ucontext_t *context) {
  if (__hive_scan_new_code(info, context))
    return;
  int number = info->si_signo;
  struct sigaction action = take_action(number);
  if (!hive_has_handler(&action)) {
    bool is_fault = hive_is_fault_signal(number) && info->si_code > 0;
    if (action.sa_handler == SIG_DFL || is_fault) {
      /* It stays pending until the interrupted context is resumed. */
      __hive_kernel_action(number, &(struct sigaction){0}, NULL);
      syscall(SYS_tkill, syscall(SYS_gettid), number);
    }
    return;
  }
  struct hive_wait wait = __hive_wait;
  uint64_t mask = hive_mask_bits(&context->uc_sigmask);
  /* libc's own signals can also arrive just before the wait, or just after. */
  bool ends_wait = wait.is_waiting && !(HIVE_LIBC_SIGNALS >> (number - 1) & 1);
  __hive_wait.is_waiting = false;
  if (ends_wait) {
    swap_context_mask(context, &wait.mask_before);
    mask = wait.mask;
  }
  mask |= hive_mask_bits(&action.sa_mask);
  if (!(action.sa_flags & SA_NODEFER))
    mask |= 1UL << (number - 1);
  __hive_swap_signal_mask(mask & ~(HIVE_UNBLOCKABLE | hive_filter_signals()));
  /* The interrupted code may be between a hive_select and its entry. */
  uint64_t selected[sizeof __hive_selected / sizeof *__hive_selected];
  memcpy(selected, __hive_selected, sizeof selected);
  struct hive_context_rights rights;
  __hive_note_rights(&rights, context);
  struct hive_interrupted recovery;
  __hive_set_recovery_aside(&recovery);
  if (action.sa_flags & SA_SIGINFO)
    action.sa_sigaction(number, info, context);
  else
    action.sa_handler(number);
  __hive_take_recovery_up(&recovery);
  if (__hive_defences.is_on)
    __hive_restore_rights(&rights, context);
  memcpy(__hive_selected, selected, sizeof selected);

  if (ends_wait) {
    __hive_swap_signal_mask(-1UL);
    swap_context_mask(context, &wait.mask_before);
  }
  __hive_wait = wait;
}
