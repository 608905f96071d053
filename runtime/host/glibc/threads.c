/* glibc has two signals of its own, for cancellation and for setuid. Either can
 * arrive inside a domain, so the runtime must take them like any other. glibc
 * installs their handlers with no call that can be interposed, so the runtime
 * takes each over just before it is needed.
 */
#include "runtime/core/cancel.h"
#include "runtime/host/host.h"
#include "runtime/host/interpose.h"
#include "runtime/kernel/host/defences.h"

#include <grp.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

enum { CANCEL_SIGNAL = 32, SET_ID_SIGNAL = 33 };

static void adopt(int number) {
  struct sigaction action;
  if (__hive_change_action(number, NULL, &action) == 0 &&
      hive_has_handler(&action))
    __hive_change_action(number, &action, NULL);
}

static int cancel_really(pthread_t thread) {
  return HIVE_REAL(pthread_cancel)(thread);
}

static void *cancel_self(void *unused) {
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
  cancel_really(pthread_self());
  return NULL;
}

bool __hive_has_cancelled;
static void (*glibc_handler)(int, siginfo_t *, void *);

static bool is_waiting(size_t number) {
  return __atomic_load_n(&__hive_waiters[number % HIVE_MAX_THREADS].is_waiting,
                         __ATOMIC_SEQ_CST);
}

static void on_cancel(int number, siginfo_t *info, void *context) {
  glibc_handler(number, info, context);
  if (is_waiting(__hive_innermost_handler))
    pthread_testcancel();
}

/* A pthread_t is that thread's thread pointer. */
static size_t value_in(pthread_t thread, const size_t *own) {
  return __atomic_load_n(
      (const size_t *)((uintptr_t)own - pthread_self() + thread),
      __ATOMIC_RELAXED);
}

/* Its kernel id if it is in a wait that glibc does not know of, or else 0. */
static pid_t find_waiter(pthread_t thread) {
  clockid_t clock;
  if ((!is_waiting(value_in(thread, &__hive_thread_number)) &&
       !is_waiting(value_in(thread, &__hive_innermost_handler))) ||
      pthread_getcpuclockid(thread, &clock))
    return 0;
  return ~(clock >> 3); /* As Linux names a thread's clock. */
}

/* The first pthread_cancel installs the handler, and may send the signal at
 * once. So a short-lived thread makes that call. */
static void adopt_cancel(void) {
  int cancel_state;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  /* The program's handlers must not run on a thread that it does not know. */
  uint64_t mask =
      __hive_swap_signal_mask(~(HIVE_LIBC_SIGNALS | hive_filter_signals()));
  pthread_t thread;
  if (pthread_create(&thread, NULL, cancel_self, NULL) == 0)
    pthread_join(thread, NULL);
  __hive_swap_signal_mask(mask);
  struct sigaction action;
  if (__hive_change_action(CANCEL_SIGNAL, NULL, &action) == 0 &&
      hive_has_handler(&action)) {
    glibc_handler = action.sa_sigaction;
    action.sa_sigaction = on_cancel;
    __hive_change_action(CANCEL_SIGNAL, &action, NULL);
  }
  __atomic_store_n(&__hive_has_cancelled, true, __ATOMIC_SEQ_CST);
  pthread_setcancelstate(cancel_state, NULL);
}

static int cancel(pthread_t thread) {
  static pthread_once_t first_cancel = PTHREAD_ONCE_INIT;
  pthread_once(&first_cancel, adopt_cancel);
  /* Afterwards a detached thread may be gone. */
  pid_t waiter = glibc_handler ? find_waiter(thread) : 0;
  int error = cancel_really(thread);
  if (waiter)
    tgkill(getpid(), waiter, CANCEL_SIGNAL);
  return error;
}
HIVE_INTERPOSE(pthread_cancel, cancel);

/* This handler is there once a second thread is, whoever created that. */
#define SETS_IDS(name, parameters, ...)                                        \
  HIVE_DEFINE_REAL(name)                                                       \
  static int adopt_for_##name parameters {                                     \
    adopt(SET_ID_SIGNAL);                                                      \
    return real_##name()(__VA_ARGS__);                                         \
  }                                                                            \
  HIVE_INTERPOSE(name, adopt_for_##name)

SETS_IDS(setuid, (uid_t id), id);
SETS_IDS(setgid, (gid_t id), id);
SETS_IDS(seteuid, (uid_t id), id);
SETS_IDS(setegid, (gid_t id), id);
SETS_IDS(setreuid, (uid_t real, uid_t effective), real, effective);
SETS_IDS(setregid, (gid_t real, gid_t effective), real, effective);
SETS_IDS(setresuid, (uid_t real, uid_t effective, uid_t saved), real, effective,
         saved);
SETS_IDS(setresgid, (gid_t real, gid_t effective, gid_t saved), real, effective,
         saved);
SETS_IDS(setgroups, (size_t count, const gid_t *groups), count, groups);

/* In a static program its call of setgroups is wrapped. */
#ifndef HIVE_STATIC
SETS_IDS(initgroups, (const char *user, gid_t group), user, group);
#endif
