/* A domain's malloc and free against glibc's. An operation is one of each. */
#include "kernels.h"
#include "parts.h"
#include "rival.h"

#include <malloc.h>

static const struct sizes {
  const char *name;
  size_t limit;
  bool mixed;
} columns[] = {{"1-128", 128, true},   {"1-1K", 1024, true},
               {"1-32K", 32768, true}, {"32", 32, false},
               {"256", 256, false},    {"1K", 1024, false},
               {"4K", 4096, false},    {"100K", 102400, false}};

static struct heap_job job;

static void add_step(unsigned slot, const struct sizes *sizes) {
  size_t size = sizes->mixed ? random_size(sizes->limit) : sizes->limit;
  job.steps[job.count++] = (struct step){slot, size};
}

#define CONTENDERS(pattern)                                                    \
  (struct contender[]) {                                                       \
    {.name = "glibc", .run = glibc_##pattern},                                 \
        {.name = "wiping", .run = wiping_##pattern},                           \
        {.name = "domain", .run = private_##pattern}, {0}                      \
  }

/* A mixture's sequence is longer than a branch predictor can learn. */
static void begin_job(const struct sizes *sizes, unsigned slots, bool random) {
  enum { FEW = 64 };
  bool is_long = !sizes->mixed && sizes->limit > 4096;
  job.slots = is_long && slots > FEW ? FEW : slots;
  job.count = 0;
  while (job.count < (is_long ? 4 * FEW : COUNT(job.steps)))
    add_step((random ? next_random() : job.count) % job.slots, sizes);
}

static void race_patterns(const struct sizes *sizes) {
  begin_job(sizes, 1, false);
  race("one block at a time", sizes->name, &job, job.count,
       CONTENDERS(replace));
  begin_job(sizes, HEAP_SLOTS, true);
  race("replace at random", sizes->name, &job, job.count, CONTENDERS(replace));
  race("allocate all, free all", sizes->name, &job, job.count,
       CONTENDERS(batches));
}

/* Otherwise glibc loses, by giving memory back and faulting it in again. */
static void keep_memory(void) {
  require(mallopt(M_TRIM_THRESHOLD, 1 << 30), "mallopt");
}

void time_heap(void) {
  keep_memory();
  for (size_t i = 0; i < COUNT(columns); i++)
    race_patterns(&columns[i]);
}

void time_threads(void) {
  keep_memory();
  start_rival();
  for (size_t i = 0; i < COUNT(columns) && columns[i].mixed; i++) {
    race_patterns(&columns[i]);
    race("free the other's", columns[i].name, &job, job.count,
         CONTENDERS(swaps));
  }
}
