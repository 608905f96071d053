/* A domain's mem* and str* against glibc's, on the same public buffers. */
#include "kernels.h"
#include "parts.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST = 1 << 20, ROOM = LONGEST + 8192, MIXED_LIMIT = 256 };

static struct string_job job;
static _Alignas(4096) char buffers[3][ROOM];

/* The buffers start at unrelated places in a page. */
static struct operands make_operands(size_t offset, size_t n) {
  char *s = buffers[0] + offset + next_random() % 64;
  char *t = buffers[1] + 1280 + offset + next_random() % 64;
  for (size_t i = 0; i < n; i++)
    s[i] = t[i] = (char)('a' + next_random() % 12);
  s[n] = t[n] = '\0';
  return (struct operands){buffers[2] + 2560 + offset + next_random() % 64, s,
                           t, n};
}

/* As many alignments as fit in the first-level cache. */
static void use_length(size_t n) {
  job.count = 0;
  for (size_t offset = 0; offset < 8192; offset += n + 80)
    job.operands[job.count++] = make_operands(offset, n);
}

static void use_mixed_lengths(void) {
  struct operands wholes[16];
  for (size_t i = 0; i < COUNT(wholes); i++)
    wholes[i] = make_operands(i * (MIXED_LIMIT + 80), MIXED_LIMIT);
  job.count = 1024;
  job.mixed = true;
  for (size_t i = 0; i < SEQUENCE; i++) {
    struct operands whole = wholes[next_random() % COUNT(wholes)];
    size_t n = random_size(MIXED_LIMIT), skipped = MIXED_LIMIT - n;
    job.operands[i] = (struct operands){whole.to + skipped, whole.s + skipped,
                                        whole.t + skipped, n};
  }
}

static void race_all(const char *column) {
#define ROUTINE(routine, call)                                                 \
  race(#routine, column, &job, job.count,                                      \
       (struct contender[]){{.name = "glibc", .run = glibc_##routine},         \
                            {.name = "domain", .run = private_##routine},      \
                            {0}});
#include "strings.def"
}

void time_strings(void) {
  static const size_t lengths[] = {7, 24, 100, 500, 4000, 60000, LONGEST};
  for (size_t i = 0; i < COUNT(lengths); i++) {
    char column[24];
    snprintf(column, sizeof column, "%zu", lengths[i]);
    use_length(lengths[i]);
    race_all(column);
  }
  use_mixed_lengths();
  race_all("1-256");
}
