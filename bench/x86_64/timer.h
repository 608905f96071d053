/* Times several ways of doing one thing against each other. */
#ifndef BENCH_TIMER_H
#define BENCH_TIMER_H

#include <stdbool.h>
#include <stddef.h>
#include <time.h>

/* Keeps a result alive, and makes the compiler forget what memory holds. */
#define KEEP(value) __asm__ volatile("" ::"r"(value) : "memory")

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Does the job `repeats` times. */
typedef void kernel(const void *job, size_t repeats);

struct contender {
  const char *name;
  kernel *run;
  const char *in_peer; /* Instead of `run`: the name of the peer's kernel. */
};

/* How long each race lasts. */
extern double race_ns;

/* Runs the contenders in turn, round after round. The list ends with a null
 * name. For each it prints, between tabs:
 *
 *   row, column, name, nanoseconds, lower quartile, median, upper quartile
 *
 * The time is for one of the job's `operations`. The last three describe its
 * ratio to the first contender's in the same round. If too few rounds count,
 * the line ends after the name. */
void race(const char *row, const char *column, const void *job,
          size_t operations, const struct contender *contenders);

/* In nanoseconds. */
double read_clock(clockid_t clock);

/* Nanoseconds for one call of `run`, after a call that warms it up. */
double take_turn(kernel *run, const void *job, size_t repeats);

/* Ends the program with errno's message, unless `condition` holds. */
void require(bool condition, const char *what);

/* The same sequence in every run. */
unsigned next_random(void);

/* From 1 to `limit`, a power of two, with every doubling as likely. */
size_t random_size(size_t limit);

#endif
