#include "timer.h"

#include "peer.h"
#include "rival.h"

#include <stdio.h>
#include <stdlib.h>

/* A turn is long beside the clock and one entry call, and short enough that
 * most are not interrupted. */
enum { TURN_NS = 50000, MIN_ROUNDS = 5, MAX_ROUNDS = 4096, MAX_CONTENDERS = 8 };

/* A race that cannot get its rounds gives up after this many times its time. */
enum { PATIENCE = 50 };

double race_ns;

static double time_of(const struct contender *contender, const void *job,
                      size_t repeats) {
  return contender->in_peer ? peer_turn(contender->in_peer, repeats)
                            : take_turn(contender->run, job, repeats);
}

static size_t repeats_in_turn(const struct contender *contender,
                              const void *job) {
  for (size_t repeats = 1;; repeats *= 2) {
    size_t long_turns = 0;
    while (long_turns < 3 && time_of(contender, job, repeats) >= TURN_NS)
      long_turns++;
    if (long_turns == 3)
      return repeats;
  }
}

static int compare_times(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

static void sort(double *values, size_t count) {
  qsort(values, count, sizeof *values, compare_times);
}

/* A shared core's speed wanders, but little within one round. So each time is
 * taken relative to the first contender's in that round. */
void race(const char *row, const char *column, const void *job,
          size_t operations, const struct contender *contenders) {
  static double first[MAX_ROUNDS], ratios[MAX_CONTENDERS][MAX_ROUNDS];
  size_t count = 0, rounds = 0, repeats[MAX_CONTENDERS];
  for (; count < MAX_CONTENDERS && contenders[count].name; count++)
    repeats[count] = repeats_in_turn(&contenders[count], job);

  double start = read_clock(CLOCK_MONOTONIC);
  for (size_t tries = 0; rounds < MAX_ROUNDS; tries++) {
    double spent = read_clock(CLOCK_MONOTONIC) - start;
    if (tries >= MIN_ROUNDS &&
        spent > race_ns * (rounds < MIN_ROUNDS ? PATIENCE : 1))
      break;
    bool counts = true;
    for (size_t i = 0; i < count && counts; i++) {
      rival_begin(contenders[i].run, job);
      double time = time_of(&contenders[i], job, repeats[i]) /
                    (double)(repeats[i] * operations);
      counts = rival_end();
      if (i == 0)
        first[rounds] = time;
      ratios[i][rounds] = time / first[rounds];
    }
    rounds += counts;
  }

  sort(first, rounds);
  for (size_t i = 0; i < count; i++) {
    double *ratio = ratios[i];
    sort(ratio, rounds);
    printf("%s\t%s\t%s", row, column, contenders[i].name);
    if (rounds >= MIN_ROUNDS)
      printf("\t%.3f\t%.4f\t%.4f\t%.4f", first[rounds / 2] * ratio[rounds / 2],
             ratio[rounds / 4], ratio[rounds / 2], ratio[rounds * 3 / 4]);
    printf("\n");
  }
  fflush(stdout);
}
