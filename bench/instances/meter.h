/* How the instance benchmarks are measured: by clock_meter.c on x86-64, and by
 * count_meter.c on AArch64. */
#ifndef BENCH_METER_H
#define BENCH_METER_H

#include "../race.h"

void start_meter(const char *setting);

/* As race, for work that cannot be done again: one call of `run`. */
void measure_once(const char *row, const char *column, const void *job,
                  size_t repeats, const struct contender *contender);

#endif
