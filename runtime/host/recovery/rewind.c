/* Ends a rewind, once the trusted half has ended the thread's calls. */
#include "recovery.h"
#include "runtime/core/cancel.h"
#include "runtime/core/recovery/holdings.h"
#include "runtime/core/report.h"
#include "runtime/core/yield.h"

#include <pthread.h>

/* Most calls end by themselves within this many naps. A signal that arrives
 * after that could interrupt a system call of the host's. */
enum { PATIENCE = 2 };

uint64_t __hive_resets;

/* Returns the victim's new life, or a negative number. */
static long await_reset(uint64_t victim) {
  long result;
  for (unsigned naps = 0;
       hive_is_resetting(result = __hive_monitor.request(
                             HIVE_REQUEST_FINISH_RESET, victim, 0));
       naps++) {
    if (naps >= PATIENCE && hive_thread_to_stop(result))
      hive_ask_to_yield(hive_thread_to_stop(result));
    hive_nap();
  }
  return result;
}

/* Blocked while a reset is awaited. A handler that entered the victim would
 * wait for the very code that it has interrupted. */
#define BIT(signal) ((uint64_t)1 << ((signal) - 1))
static const uint64_t asynchronous =
    ~(BIT(SIGSEGV) | BIT(SIGBUS) | BIT(SIGTRAP) | BIT(SIGILL) | BIT(SIGFPE) |
      BIT(SIGSYS));

long __hive_discard_sandbox(unsigned party) {
  uint64_t mask = __hive_swap_signal_mask(-1UL);
  __hive_swap_signal_mask(mask | asynchronous);
  long victim = __hive_monitor.request(HIVE_REQUEST_REJECT, party, 0);
  long life = victim >= 0 ? await_reset(victim) : -1;
  __hive_swap_signal_mask(mask);
  if (life >= 0 && __hive_has_holdings())
    __hive_release_holdings(victim, life);
  return victim;
}

void __hive_rewind(const struct hive_rewind *rewind) {
  int saved_errno = errno;
  __hive_waiters[__hive_thread_number].is_waiting = false;
  __hive_drop_cleanups(rewind->entry);
  __hive_drop_stream_locks(rewind->entry);
  size_t count = (const uint64_t *)rewind->entry - rewind->victims;
  long lives[count + 1];
  if (rewind->has_dying) {
    __hive_swap_signal_mask(rewind->signal_mask | asynchronous);
    for (size_t i = 0; i < count; i++)
      lives[i] = await_reset(rewind->victims[i]);
  }
  __hive_swap_signal_mask(rewind->signal_mask);
  for (size_t i = 0; i < count && __hive_has_holdings(); i++) {
    long life = rewind->has_dying ? lives[i] : await_reset(rewind->victims[i]);
    if (life >= 0)
      __hive_release_holdings(rewind->victims[i], life);
  }
  __hive_note_fault(rewind);
  errno = saved_errno;
  __hive_monitor.leave(rewind->entry);
  __builtin_unreachable();
}

void __hive_set_recovery_aside(struct hive_interrupted *saved) {
  uint64_t *caller = &__hive_waiters[__hive_thread_number].caller;
  *saved = (struct hive_interrupted){__hive_outcome, __hive_outputs, *caller};
  __hive_outcome.is_news = false;
  __hive_outputs = NULL;
  if (saved->caller)
    __atomic_store_n(caller, 0, __ATOMIC_SEQ_CST);
}

void __hive_take_recovery_up(const struct hive_interrupted *saved) {
  __hive_outcome = saved->outcome;
  __hive_outputs = saved->outputs;
  if (saved->caller)
    __atomic_store_n(&__hive_waiters[__hive_thread_number].caller,
                     saved->caller, __ATOMIC_SEQ_CST);
}

static void after_fork_in_child(void) {
  __hive_monitor.request(HIVE_REQUEST_NOTE_FORK, 0, 0);
}

void __hive_watch_recovery(void) {
  if (hive_may_discard() && __hive_fork_copies_domains() &&
      pthread_atfork(NULL, NULL, after_fork_in_child))
    hive_report_error("start-up-failed", "out of memory");
}
