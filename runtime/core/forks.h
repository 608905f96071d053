/* Keeps a fork from copying a request that another thread has half served.
 *
 * Each side sets its own word and then waits for the other's to be 0. It cannot
 * wait for ever: a handler may make a request in the middle of its own thread's
 * fork. A child that has been copied in mid-request ends with a report. The
 * words are public: a host that lies only harms its child, as it could by a
 * fork that runs no handlers.
 */
#ifndef HIVE_FORKS_H
#define HIVE_FORKS_H

#include "recovery/abi.h"

enum hive_serving { HIVE_IDLE, HIVE_ABOUT_TO_SERVE, HIVE_SERVING };

extern _Atomic unsigned __hive_forks, __hive_serving;

/* For a domain's fork handlers: the host calls an entry, and says whether it
 * returned rather than was rewound. The program hears of no fault. */
bool __hive_call_quietly(void (*entry)(void));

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
