/* The host's side of entries and calls out. */
#include "host.h"
#include "runtime/core/report.h"
#include "runtime/core/thread.h"

#include <errno.h>
#include <pthread.h>

_Thread_local size_t __hive_thread_number;
static pthread_key_t thread_end;

static void attach(void) {
  __hive_start_up();
  /* A handler must not find the record taken and the hint still unset. */
  uint64_t mask = __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
  long number =
      __hive_monitor.request(HIVE_REQUEST_ATTACH, (uintptr_t)&errno, 0);
  if (number < 0)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  __hive_thread_number = number;
  pthread_setspecific(thread_end, &thread_end);
  __hive_swap_signal_mask(mask & ~HIVE_UNBLOCKABLE);
}

void __hive_detach(size_t number) {
  uint64_t mask = __hive_swap_signal_mask(-1UL);
  __hive_monitor.request(HIVE_REQUEST_DETACH, number, 0);
  __hive_thread_number = 0;
  __hive_offer_signal_stack();
  __hive_swap_signal_mask(mask);
}

void __hive_enter_slowly(const struct hive_door *door, void *message,
                         int refusal) {
  if (refusal == HIVE_REFUSED_THREAD)
    attach();
  else if (refusal == HIVE_REFUSED_DOOR || door->party == HIVE_HOST_PARTY)
    hive_trap(HIVE_TRAP_BAD_DOOR, NULL);
  else if (__hive_monitor.request(HIVE_REQUEST_OPEN_LANE, __hive_thread_number,
                                  door->party))
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  __hive_enter(door, message);
}

/* If a later destructor enters a domain, attach asks for another round. */
static void end_thread(void *unused) { __hive_detach(0); }

void __hive_watch_threads(void) {
  if (pthread_key_create(&thread_end, end_thread))
    hive_report_error("start-up-failed", "no thread-specific key is free");
}
