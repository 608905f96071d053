/* The setting is how many milliseconds a race lasts. */
#include "../x86_64/rival.h"
#include "meter.h"

void start_meter(const char *setting) {
  race_ns = strtod(setting, NULL) * 1e6;
  stay_on_this_core();
}

/* This lasts long enough to be interrupted, so it takes processor time, which
 * includes the kernel's page faults. */
void measure_once(const char *row, const char *column, const void *job,
                  size_t repeats, const struct contender *contender) {
  double start = read_clock(CLOCK_THREAD_CPUTIME_ID);
  contender->run(job, repeats);
  double time = read_clock(CLOCK_THREAD_CPUTIME_ID) - start;
  printf("%s\t%s\t%s\t%.3f\t1\t1\t1\n", row, column, contender->name,
         time / (double)repeats);
}
