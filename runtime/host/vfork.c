/* What the host does around a fork. The child of a vfork shares its parent's
 * memory, but not its handlers. */
#include "host.h"
#include "runtime/core/forks.h"
#include "runtime/core/report.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

/* The process whose memory this is. The kernel clears it in any real fork's
 * child, also where no atfork handler runs. */
static pid_t *owner;

/* A child runs in place of one thread, and so can use its variables. */
static _Thread_local struct child_action {
  pid_t child;
  struct sigaction action;
} *child_actions;

static void *map(size_t size) {
  void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
}

static void take_ownership(void) { *owner = getpid(); }

_Atomic unsigned __hive_forks, __hive_is_serving;

static void before_fork(void) {
  __hive_forks++;
  hive_await_zero(&__hive_is_serving);
}

static void in_parent(void) { __hive_forks--; }

static void in_child(void) {
  __hive_forks = __hive_is_serving = 0;
  take_ownership();
}

/* As the first handlers, these run closest to the fork. */
void __hive_watch_forks(void) {
  if (!(owner = map(sizeof *owner)) ||
      pthread_atfork(before_fork, in_parent, in_child))
    hive_report_error("start-up-failed", "out of memory");
  madvise(owner, sizeof *owner, MADV_WIPEONFORK);
  take_ownership();
}

bool __hive_fork_copies_domains(void) {
  return !__hive_monitor.is_closed_to_kernel;
}

bool __hive_in_vfork_child(void) {
  if (!*owner)
    take_ownership();
  return *owner != getpid();
}

struct sigaction *__hive_child_action(int number) {
  return child_actions && child_actions[number].child == getpid()
             ? &child_actions[number].action
             : NULL;
}

struct sigaction *__hive_add_child_action(int number) {
  if (!child_actions && !(child_actions = map(_NSIG * sizeof *child_actions)))
    return NULL;
  child_actions[number].child = getpid();
  return &child_actions[number].action;
}
