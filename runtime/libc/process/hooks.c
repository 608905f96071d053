/* Callbacks that take no argument, and so no handle. Each has an entry of its
 * own, out of a fixed number. */
#include "runtime/domain/domain.h"
#include "runtime/libc/process/callbacks.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

HIVE_IMPORT(at_quick_exit);
HIVE_IMPORT(pthread_atfork);

typedef void (*hook)(void);

#define EIGHT(m, n)                                                            \
  m(n##0) m(n##1) m(n##2) m(n##3) m(n##4) m(n##5) m(n##6) m(n##7)
/* The numbers are octal. */
#define EVERY_HOOK(m) EIGHT(m, 00) EIGHT(m, 01) EIGHT(m, 02) EIGHT(m, 03)
enum { HOOKS = 32 };

static hook hooks[HOOKS];

static void run(unsigned number) {
  hook function = __atomic_load_n(&hooks[number], __ATOMIC_ACQUIRE);
  if (function)
    function();
  else if (!hive_current_life()) /* A reset forgets them. */
    hive_trap(HIVE_TRAP_BAD_POINTER, NULL);
}

#define DEFINE(number)                                                         \
  CALLBACK_ENTRY void run_##number(void) { run(number); }
EVERY_HOOK(DEFINE)

#define LIST(number) run_##number,
static const hook entries[HOOKS] = {EVERY_HOOK(LIST)};

/* Replaces *function by what the host can call. Fails if no entry is left. */
static bool open_to_host(hook *function) {
  if (!IS_OWN_CODE(*function))
    return true;
  for (unsigned i = 0; i < HOOKS; i++) {
    hook found = NULL;
    if (__atomic_compare_exchange_n(&hooks[i], &found, *function, false,
                                    __ATOMIC_RELEASE, __ATOMIC_RELAXED) ||
        found == *function) {
      *function = entries[i];
      return true;
    }
  }
  return false;
}

int pthread_atfork(hook before, hook in_parent, hook in_child) {
  return open_to_host(&before) && open_to_host(&in_parent) &&
                 open_to_host(&in_child)
             ? host_pthread_atfork(before, in_parent, in_child)
             : ENOMEM;
}

int at_quick_exit(hook function) {
  return open_to_host(&function) ? host_at_quick_exit(function) : -1;
}
