/* The domain holds all of its heap's locks while the host forks. A host that
 * skips or repeats these calls can only make itself wait. */
#include "runtime/domain/fork.h"

#include "runtime/core/forks.h"
#include "runtime/domain/cache.h"
#include "runtime/domain/domain.h"
#include "runtime/domain/life.h"
#include "runtime/domain/lock.h"

#include <hive.h>
#include <pthread.h>

HIVE_IMPORT(__hive_fork_copies_domains);
HIVE_IMPORT(__hive_call_quietly);
HIVE_IMPORT(pthread_atfork);
HIVE_IMPORT(pthread_mutex_lock);
HIVE_IMPORT(pthread_mutex_unlock);

bool hive_watching_forks;
static bool holds_locks;

/* Another thread's fault may end these entries. Their fronts ask this copy, so
 * that the program does not hear of it. */
HIVE_HOST __attribute__((optnone)) int __hive_was_rewound(void) { return 0; }

PRI_ENTRY(__template) HIVE_ON_FAULT() static void take_locks(void) {
  hive_lock(&hive_table_lock);
  hive_lock_heap();
  __atomic_store_n(&holds_locks, true, __ATOMIC_RELEASE);
}

/* Anyone can call an entry, and must not release somebody else's locks. */
PRI_ENTRY(__template) HIVE_ON_FAULT() static void release_locks(void) {
  if (__atomic_exchange_n(&holds_locks, false, __ATOMIC_ACQUIRE)) {
    hive_unlock_heap();
    hive_unlock(&hive_table_lock);
  }
}

/* If a reset has undone take_locks, a thread that the child lacks may have been
 * in the heap. So the child starts that life again. */
PRI_ENTRY(__template) HIVE_ON_FAULT() static void settle_child(void) {
  if (!holds_locks && hive_current_life())
    __builtin_trap();
  release_locks();
}

/* Held across a fork, so that the heap's first use waits for its end. */
HIVE_HOST static pthread_mutex_t forking = PTHREAD_MUTEX_INITIALIZER;
HIVE_HOST static bool
    heap_is_copied; /* It is used, and a child will have it. */

HIVE_HOST static void announce_use(void) {
  host_pthread_mutex_lock(&forking);
  heap_is_copied = host___hive_fork_copies_domains();
  host_pthread_mutex_unlock(&forking);
}

HIVE_HOST static void before_fork(void) {
  host_pthread_mutex_lock(&forking);
  while (heap_is_copied && !host___hive_call_quietly(take_locks))
    ;
}

HIVE_HOST static void after_fork(void (*entry)(void)) {
  if (heap_is_copied)
    host___hive_call_quietly(entry);
  host_pthread_mutex_unlock(&forking);
}

HIVE_HOST static void in_parent(void) { after_fork(release_locks); }
HIVE_HOST static void in_child(void) { after_fork(settle_child); }

/* Handlers that are registered first run closest to the fork, so the program's
 * own can allocate. */
HIVE_HOST __attribute__((constructor(101))) static void add_handlers(void) {
  host_pthread_atfork(before_fork, in_parent, in_child);
}

void hive_start_watching_forks(void) {
  announce_use();
  __atomic_store_n(&hive_watching_forks, true, __ATOMIC_RELEASE);
}
