/* Signal handlers. The host gets an entry in place of a private one, and the
 * signal's number serves as the handle. */
#include "runtime/libc/process/callbacks.h"
#include "runtime/libc/wrappers/wrap.h"

#include <limits.h>
#include <signal.h>

HIVE_IMPORT(sigaction);

struct handlers {
  void (*plain)(int);
  void (*informed)(int, siginfo_t *, void *);
};
static struct handlers installed[NSIG];

static struct handlers *handlers_of(int number) {
  return &installed[number > 0 && number < NSIG ? number : 0];
}

/* A signal that was under way may find that its handler has been removed. */
CALLBACK_ENTRY void run_plain(int number) {
  __auto_type handler =
      __atomic_load_n(&handlers_of(number)->plain, __ATOMIC_ACQUIRE);
  if (handler)
    handler(number);
}

CALLBACK_ENTRY void run_informed(int number, siginfo_t *info, void *context) {
  __auto_type handler =
      __atomic_load_n(&handlers_of(number)->informed, __ATOMIC_ACQUIRE);
  if (handler)
    handler(number, hive_from_host(info, sizeof *info),
            hive_from_host(context, sizeof(ucontext_t)));
}

/* Records the handler of `action` if it is private, and puts an entry there. */
static void open_to_host(int number, struct sigaction *action) {
  struct handlers *handlers = handlers_of(number);
  if (!IS_OWN_CODE(action->sa_handler) || handlers == installed)
    return;
  if (action->sa_flags & SA_SIGINFO) {
    __atomic_store_n(&handlers->informed, action->sa_sigaction,
                     __ATOMIC_RELEASE);
    action->sa_sigaction = run_informed;
  } else {
    __atomic_store_n(&handlers->plain, action->sa_handler, __ATOMIC_RELEASE);
    action->sa_handler = run_plain;
  }
}

/* Once `action` is in force, the host may run no other handler. */
static void close_others(int number, const struct sigaction *action) {
  struct handlers *handlers = handlers_of(number);
  if (action->sa_handler != run_plain)
    __atomic_store_n(&handlers->plain, NULL, __ATOMIC_RELAXED);
  if (action->sa_sigaction != run_informed)
    __atomic_store_n(&handlers->informed, NULL, __ATOMIC_RELAXED);
}

/* Puts back the handler that an entry in `old` stood for. */
static void reveal(struct sigaction *old, struct handlers before) {
  if (old->sa_handler == run_plain)
    old->sa_handler = before.plain;
  else if (old->sa_sigaction == run_informed)
    old->sa_sigaction = before.informed;
}

int sigaction(int number, const struct sigaction *restrict action,
              struct sigaction *restrict old) {
  struct handlers before = *handlers_of(number);
  struct sigaction wanted = {0};
  if (action) {
    wanted.sa_handler = action->sa_handler;
    /* The rest of a set is padding, which sigemptyset leaves as it was. */
    memcpy(&wanted.sa_mask, &action->sa_mask, NSIG / CHAR_BIT);
    wanted.sa_flags = action->sa_flags;
    open_to_host(number, &wanted);
  }
  LOANS;
  int result = host_sigaction(number, action ? IN(&wanted) : NULL, OUT(old));
  hive_settle(&loans, result == 0);
  if (result != 0)
    *handlers_of(number) = before;
  else if (action)
    close_others(number, &wanted);
  if (result == 0 && old)
    reveal(old, before);
  return result;
}

static sighandler_t set_handler(sighandler_t (*set)(int, sighandler_t),
                                int number, sighandler_t handler) {
  struct handlers before = *handlers_of(number);
  struct sigaction wanted = {.sa_handler = handler};
  open_to_host(number, &wanted);
  struct sigaction old = {.sa_handler = set(number, wanted.sa_handler)};
  if (old.sa_handler == SIG_ERR)
    *handlers_of(number) = before;
  else
    close_others(number, &wanted);
  reveal(&old, before);
  return old.sa_handler;
}

/* A pointer to the host's function would lead back to this copy. */
#define SETTER(name)                                                           \
  HIVE_IMPORT(name);                                                           \
  static sighandler_t ask_##name(int number, sighandler_t handler) {           \
    return host_##name(number, handler);                                       \
  }                                                                            \
  sighandler_t name(int number, sighandler_t handler) {                        \
    return set_handler(ask_##name, number, handler);                           \
  }

SETTER(signal)
#ifdef __GLIBC__
SETTER(sysv_signal)
HIVE_ALIAS(__sysv_signal, sysv_signal);
#endif
