/* A second thread, on another core, that does the same job as the timed one. */
#ifndef BENCH_RIVAL_H
#define BENCH_RIVAL_H

#include "timer.h"

/* Keeps the calling thread, and the processes that it starts, on one core. */
void stay_on_this_core(void);

/* Until this is called there is no rival, and every turn counts. On a single
 * core none does afterwards. */
void start_rival(void);

/* Around a turn. The second returns whether the rival ran beside it. */
void rival_begin(kernel *run, const void *job);
bool rival_end(void);

#endif
