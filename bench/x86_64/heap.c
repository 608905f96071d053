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

#define CONTENDERS(pattern)                                                    \
  (struct contender[]) {                                                       \
    {.name = "glibc", .run = glibc_##pattern},                                 \
        {.name = "wiping", .run = wiping_##pattern},                           \
        {.name = "domain", .run = private_##pattern}, {0}                      \
  }

static void begin_job(const struct sizes *sizes, unsigned slots) {
  enum { FEW = 32, STEPS_PER_SLOT = 8 };
  size_t most = !sizes->mixed && sizes->limit > 4096 ? FEW : HEAP_SLOTS;
  job.slots = slots < most ? slots : most;
  job.count = STEPS_PER_SLOT * most;
  for (size_t i = 0; i < SEQUENCE; i++)
    job.steps[i] =
        (struct step){next_random() % job.slots,
                      sizes->mixed ? random_size(sizes->limit) : sizes->limit};
}

static void race_patterns(const struct sizes *sizes) {
  begin_job(sizes, 1);
  race("one block at a time", sizes->name, &job, job.count,
       CONTENDERS(replace));
  begin_job(sizes, HEAP_SLOTS);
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
