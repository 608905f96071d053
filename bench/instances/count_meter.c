/* The setting is the file of the QEMU plugin that this program runs under. The
 * numbers printed are instructions, system calls, and the tags' hits and
 * misses. */
#include "../aarch64/counts.h"
#include "meter.h"

#include <hive.h>

enum { WARM_UP = 200, REPEATS = 1000 };

static struct counts *counts;

void start_meter(const char *setting) {
  require((counts = map_counts(setting)), setting);
}

static struct hive_counters read_tags(void) {
  struct hive_counters counters;
  require(!hive_get_counters("client", &counters), "hive_get_counters");
  return counters;
}

static void count(const char *row, const char *column, const void *job,
                  size_t repeats, size_t operations,
                  const struct contender *contender) {
  struct hive_counters before = read_tags();
  uint64_t calls = counts->system_calls, instructions = counts->instructions;
  contender->run(job, repeats);
  instructions = counts->instructions - instructions;
  calls = counts->system_calls - calls;
  struct hive_counters after = read_tags();

  const uint64_t totals[] = {instructions, calls, after.hits - before.hits,
                             after.misses - before.misses};
  printf("%s\t%s\t%s", row, column, contender->name);
  for (size_t i = 0; i < COUNT(totals); i++)
    printf("\t%.4f", (double)totals[i] / (double)(repeats * operations));
  printf("\n");
}

void measure_once(const char *row, const char *column, const void *job,
                  size_t repeats, const struct contender *contender) {
  count(row, column, job, repeats, 1, contender);
}

void race(const char *row, const char *column, const void *job,
          size_t operations, const struct contender *contenders) {
  for (const struct contender *each = contenders; each->name; each++) {
    each->run(job, WARM_UP);
    count(row, column, job, REPEATS, operations, each);
  }
}
