/* The child of a vfork shares its parent's memory, but not its handlers. */
#include "host.h"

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

void __hive_own_memory(void) { *owner = getpid(); }

bool __hive_watch_vforks(void) {
  if (!(owner = map(sizeof *owner)))
    return false;
  madvise(owner, sizeof *owner, MADV_WIPEONFORK);
  __hive_own_memory();
  return true;
}

bool __hive_in_vfork_child(void) {
  if (!*owner)
    __hive_own_memory();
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
