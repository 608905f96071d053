/* Keeps a fork from copying a request that another thread has half served.
 *
 * Each side sets its own word and then waits for the other's to be 0, though
 * not for ever. The words are public: a host that lies only harms its child,
 * as it could by a fork that runs no handlers.
 */
#ifndef HIVE_FORKS_H
#define HIVE_FORKS_H

#include "recovery/abi.h"

extern _Atomic unsigned __hive_forks, __hive_is_serving;

/* Returns false if it has given up, after a second or so. */
static inline bool hive_await_zero(const _Atomic unsigned *word) {
  for (unsigned naps = 0; *word; naps++) {
    if (naps == 10000)
      return false;
    hive_nap();
  }
  return true;
}

#endif
