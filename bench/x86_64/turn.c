/* What the timer and its peer share. */
#include "timer.h"

#include <stdlib.h>
#include <time.h>

double read_clock(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

double take_turn(kernel *run, const void *job, size_t repeats) {
  /* Takes the caches and the predictors back from the one before. */
  run(job, 1);
  double start = read_clock(CLOCK_MONOTONIC);
  run(job, repeats);
  return read_clock(CLOCK_MONOTONIC) - start;
}

unsigned next_random(void) {
  static unsigned seed = 1;
  return rand_r(&seed);
}

size_t random_size(size_t limit) {
  size_t floor = (size_t)1 << next_random() % __builtin_ctzl(limit);
  return floor + next_random() % (floor + 1);
}
