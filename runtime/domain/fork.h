/* Keeps the heap's locks usable in the child of a fork, which has no other
 * threads to release them. */
#ifndef HIVE_FORK_H
#define HIVE_FORK_H

#include "runtime/domain/domain.h"

extern bool hive_watching_forks __attribute__((visibility("hidden")));

/* Guards boundary/table.h. It is taken before any lock of the heap. */
extern int hive_table_lock __attribute__((visibility("hidden")));

void hive_start_watching_forks(void);

/* Comes before the first use of a lock. Until then fork need not enter the
 * domain. It could not enter every instance. */
static inline void hive_watch_forks(void) {
  if (!HIVE_FOR_INSTANCES &&
      !__atomic_load_n(&hive_watching_forks, __ATOMIC_ACQUIRE))
    hive_start_watching_forks();
}

#endif
