/* The program's signal handlers. The kernel knows only the monitor's, so the
 * link step routes musl's signal functions through these wrappers. */
#include "host.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

int __real___libc_sigaction(int, const struct sigaction *, struct sigaction *);
int __real_pthread_sigmask(int, const sigset_t *, sigset_t *);
int __real_sigaltstack(const stack_t *, stack_t *);

struct sigaction __hive_actions[_NSIG];
_Thread_local stack_t __hive_signal_stack;

/* Held with signals blocked. It holds a process id, so that the child of a fork
 * can tell that the holder is not among its threads. */
static pid_t actions_lock;

static void lock_actions(void) {
  pid_t self = getpid();
  while (__atomic_exchange_n(&actions_lock, self, __ATOMIC_ACQUIRE) == self)
    sched_yield();
}

static void unlock_actions(void) {
  __atomic_store_n(&actions_lock, 0, __ATOMIC_RELEASE);
}

uint64_t __hive_swap_signal_mask(uint64_t mask) {
  uint64_t old;
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, &old, sizeof mask);
  return old;
}

static uint64_t mask_bits(const sigset_t *set) {
  uint64_t bits;
  memcpy(&bits, set, sizeof bits);
  return bits;
}

static int install(int number, const struct sigaction *action) {
  struct sigaction real = *action;
  /* Leave the table alone: this may be a vfork child, which shares it. */
  if (!hive_has_handler(action) && !hive_is_fault_signal(number))
    return __real___libc_sigaction(number, action, NULL);
  real.sa_sigaction = __hive_monitor.signal;
  real.sa_flags &= SA_RESTART | SA_NOCLDSTOP | SA_NOCLDWAIT;
  real.sa_flags |= SA_SIGINFO | SA_ONSTACK;
  memset(&real.sa_mask, 0xff, sizeof real.sa_mask);
  if (__real___libc_sigaction(number, &real, NULL))
    return -1;
  __hive_actions[number] = *action;
  return 0;
}

void __hive_watch_faults(void) {
  for (int number = 1; number < _NSIG; number++) {
    struct sigaction inherited;
    if (hive_is_fault_signal(number) &&
        __real___libc_sigaction(number, NULL, &inherited) == 0)
      install(number, &inherited);
  }
  __hive_swap_signal_mask(__hive_swap_signal_mask(0) & ~HIVE_UNBLOCKABLE);
}

static int change_action(int number, const struct sigaction *action,
                         struct sigaction *old) {
  __hive_start_up();
  struct sigaction wanted = action ? *action : (struct sigaction){0}, previous;
  uint64_t mask = __hive_swap_signal_mask(-1UL);
  lock_actions();
  int result = __real___libc_sigaction(number, NULL, &previous);
  if (result == 0 && previous.sa_sigaction == __hive_monitor.signal)
    previous = __hive_actions[number];
  if (result == 0 && action)
    result = install(number, &wanted);
  unlock_actions();
  __hive_swap_signal_mask(mask);
  if (result == 0 && old)
    *old = previous;
  return result;
}

/* musl's own calls. Those without a handler come from posix_spawn's child. */
int __wrap___libc_sigaction(int number, const struct sigaction *action,
                            struct sigaction *old) {
  return action && hive_has_handler(action)
             ? change_action(number, action, old)
             : __real___libc_sigaction(number, action, old);
}

int __wrap_sigaction(int number, const struct sigaction *action,
                     struct sigaction *old) {
  if (number >= 32 && number < SIGRTMIN) { /* musl's own. */
    errno = EINVAL;
    return -1;
  }
  return change_action(number, action, old);
}

__attribute__((
    alias("__wrap_sigaction"))) __typeof__(__wrap_sigaction) __wrap___sigaction;

int __wrap_pthread_sigmask(int how, const sigset_t *set, sigset_t *old) {
  if (!set || how == SIG_UNBLOCK)
    return __real_pthread_sigmask(how, set, old);
  sigset_t allowed = *set;
  uint64_t bits = mask_bits(set) & ~HIVE_UNBLOCKABLE;
  memcpy(&allowed, &bits, sizeof bits);
  return __real_pthread_sigmask(how, &allowed, old);
}

int __wrap_sigprocmask(int how, const sigset_t *set, sigset_t *old) {
  int error = __wrap_pthread_sigmask(how, set, old);
  if (error)
    errno = error;
  return error ? -1 : 0;
}

/* The kernel has the program's stack only while the thread has no record. */
void __hive_restore_signal_stack(void) {
  stack_t stack = __hive_signal_stack;
  stack.ss_flags = stack.ss_size ? 0 : SS_DISABLE;
  if (!__hive_thread_number)
    syscall(SYS_sigaltstack, &stack, NULL);
}

int __wrap_sigaltstack(const stack_t *stack, stack_t *old) {
  stack_t previous = __hive_signal_stack;
  bool in_use = hive_on_signal_stack((uintptr_t)__builtin_frame_address(0));
  previous.ss_flags = in_use ? SS_ONSTACK : previous.ss_size ? 0 : SS_DISABLE;
  if (stack) {
    bool enable = stack->ss_flags == 0;
    if (in_use || (enable ? stack->ss_size < MINSIGSTKSZ
                          : stack->ss_flags != SS_DISABLE)) {
      errno = in_use ? EPERM : enable ? ENOMEM : EINVAL;
      return -1;
    }
    uint64_t mask = __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
    __hive_signal_stack = enable ? *stack : (stack_t){0};
    __hive_restore_signal_stack();
    __hive_swap_signal_mask(mask);
  }
  if (old)
    *old = previous;
  return 0;
}

static struct sigaction take_action(int number) {
  lock_actions();
  struct sigaction action = __hive_actions[number];
  if (hive_has_handler(&action) && (action.sa_flags & SA_RESETHAND)) {
    __hive_actions[number] = (struct sigaction){.sa_handler = SIG_DFL};
    install(number, &__hive_actions[number]);
  }
  unlock_actions();
  return action;
}

static void run_action(int number, siginfo_t *info, ucontext_t *context) {
  struct sigaction action = take_action(number);
  if (!hive_has_handler(&action)) {
    bool is_fault = hive_is_fault_signal(number) && info->si_code > 0;
    if (action.sa_handler == SIG_DFL || is_fault) {
      /* It stays pending until the interrupted context is resumed. */
      __real___libc_sigaction(number, &(struct sigaction){0}, NULL);
      syscall(SYS_tkill, syscall(SYS_gettid), number);
    }
    return;
  }
  uint64_t mask = mask_bits(&context->uc_sigmask) | mask_bits(&action.sa_mask);
  if (!(action.sa_flags & SA_NODEFER))
    mask |= 1UL << (number - 1);
  __hive_swap_signal_mask(mask & ~HIVE_UNBLOCKABLE);
  if (action.sa_flags & SA_SIGINFO)
    action.sa_sigaction(number, info, context);
  else
    action.sa_handler(number);
  __hive_swap_signal_mask(-1UL);
}

void __hive_dispatch_signal(int number, siginfo_t *info, void *context,
                            size_t suspended) {
  /* Gates tell live calls from abandoned ones by the order of the host's stack,
   * so a handler on another stack needs a record of its own. So does one whose
   * return will take the protected signal stack away again. */
  size_t thread = __hive_thread_number;
  bool apart = suspended || !thread || hive_on_signal_stack((uintptr_t)info);
  int saved_errno = errno;
  if (apart)
    __hive_thread_number = 0;
  run_action(number, info, context);
  if (apart) {
    if (__hive_thread_number)
      __hive_detach(__hive_thread_number);
    __hive_thread_number = thread;
  }
  if (suspended) {
    uint64_t mask = mask_bits(&((ucontext_t *)context)->uc_sigmask);
    errno = saved_errno;
    __hive_monitor.resume_signal(suspended, mask);
  }
}
