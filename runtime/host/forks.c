/* The host's side of runtime/core/forks.h. */
#include "runtime/core/forks.h"
#include "host.h"
#include "runtime/core/report.h"

#include <pthread.h>

_Atomic unsigned __hive_forks, __hive_serving;

static void before_fork(void) {
  __hive_forks++;
  hive_await_zero(&__hive_serving);
}

static void in_parent(void) { __hive_forks--; }

/* The child's copy of the word tells whether a wait that gave up did harm. */
static void in_child(void) {
  bool is_torn = __hive_serving == HIVE_SERVING;
  __hive_forks = __hive_serving = 0;
  __hive_own_memory();
  if (is_torn)
    hive_report_error("torn-fork",
                      "this child was forked while another thread was stuck "
                      "in the runtime, and its domains may be half changed");
}

/* As the first handlers, these run closest to the fork. */
void __hive_watch_forks(void) {
  if (!__hive_watch_vforks() ||
      pthread_atfork(before_fork, in_parent, in_child))
    hive_report_error("start-up-failed", "out of memory");
}

bool __hive_fork_copies_domains(void) {
  return !__hive_monitor.is_closed_to_kernel;
}
