/* Times several ways of doing one thing against each other. */
#ifndef BENCH_TIMER_H
#define BENCH_TIMER_H

#include "../race.h"

#include <time.h>

/* How long each race lasts. Here race prints these numbers:
 *
 *   nanoseconds, lower quartile, median, upper quartile
 *
 * The contenders run in turn, round after round, and the last three describe
 * the ratio to the first one's time in the same round. If too few rounds count,
 * there are no numbers. */
extern double race_ns;

/* In nanoseconds. */
double read_clock(clockid_t clock);

/* Nanoseconds for one call of `run`, after a call that warms it up. */
double take_turn(kernel *run, const void *job, size_t repeats);

/* The same sequence in every run. */
unsigned next_random(void);

/* From 1 to `limit`, a power of two, with every doubling as likely. */
size_t random_size(size_t limit);

#endif
