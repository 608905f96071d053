/* Host code that enters no domain, for both the timer and its peer. */
#ifndef BENCH_HOST_KERNELS_H
#define BENCH_HOST_KERNELS_H

#include "timer.h"

/* The list ends with a null name. */
extern const struct contender host_kernels[];

#endif
