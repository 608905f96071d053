/* The host's side of entries and calls out. */
#include "host.h"
#include "runtime/core/cancel.h"
#include "runtime/core/report.h"
#include "runtime/core/thread.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

_Thread_local size_t __hive_thread_number;
_Thread_local bool __hive_attached_in_handler;
static pthread_key_t thread_end;

void __hive_attach(void) {
  __hive_start_up();
  /* A handler must not find the record taken and the hint still unset. */
  uint64_t mask = __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
  if (!__hive_attached_in_handler) {
    long number = __hive_monitor.request(HIVE_REQUEST_ATTACH, (uintptr_t)&errno,
                                         __hive_innermost_handler);
    if (number < 0)
      hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
    __hive_waiters[number] = (struct hive_waiter){0};
    __hive_thread_number = number;
    pthread_setspecific(thread_end, &thread_end);
  }
  __hive_attached_in_handler = false;
  __hive_swap_signal_mask(mask & ~HIVE_UNBLOCKABLE);
}

void __hive_detach(size_t number) {
  uint64_t mask = __hive_swap_signal_mask(-1UL);
  if (__hive_monitor.request(HIVE_REQUEST_DETACH, number, 0)) {
    __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  }
  __hive_thread_number = 0;
  if (!number)
    __hive_innermost_handler = 0;
  __hive_offer_signal_stack();
  __hive_swap_signal_mask(mask);
}

void __hive_enter_slowly(const struct hive_door *door, void *message,
                         int refusal) {
  if (refusal == HIVE_REFUSED_THREAD)
    __hive_attach();
  else if (refusal == HIVE_REFUSED_DOOR || door->party == HIVE_HOST_PARTY)
    hive_trap(HIVE_TRAP_BAD_DOOR, NULL);
  else if (__hive_monitor.request(HIVE_REQUEST_OPEN_LANE, __hive_thread_number,
                                  door->party))
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  __hive_enter(door, message);
}

static bool has_destructors_to_run(void) {
  for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++)
    if (pthread_getspecific(key))
      return true;
  return false;
}

/* The program's destructors may need its thread-local variables, so this asks
 * for another round of them for as long as libc gives one. */
static void end_thread(void *unused) {
  static _Thread_local unsigned rounds;
  if (++rounds < PTHREAD_DESTRUCTOR_ITERATIONS && has_destructors_to_run())
    pthread_setspecific(thread_end, &thread_end);
  else
    __hive_detach(0);
}

void __hive_watch_threads(void) {
  if (pthread_key_create(&thread_end, end_thread))
    hive_report_error("start-up-failed", "no thread-specific key is free");
}
