/* Compares several ways of doing one thing. x86_64/timer.c times them, and
 * instances/count_meter.c counts their instructions. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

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

/* The list ends with a null name. For each contender this prints, between tabs,
 * the row, the column, its name, and numbers that describe one of the job's
 * `operations`. */
void race(const char *row, const char *column, const void *job,
          size_t operations, const struct contender *contenders);

/* Ends the program with errno's message, unless `condition` holds. */
static inline void require(bool condition, const char *what) {
  if (!condition) {
    perror(what);
    exit(EXIT_FAILURE);
  }
}

#endif
