/* model FIRST COUNT runs that many seeds, each from an empty machine. */
#include "model.h"

#include <stdio.h>
#include <stdlib.h>

enum { ACTS = 1500, PLATFORM_PAGES = 15 };
enum { HOST_GPT_SIZE = MAX_REGIONS * DMI_L1_SIZE };

static uint64_t state;
static unsigned long reached[MILESTONES];

void reach(unsigned milestone) {
  REQUIRE(milestone < MILESTONES);
  reached[milestone]++;
}

/* SplitMix64 */
uint64_t random_word(void) {
  uint64_t word = state += 0x9e3779b97f4a7c15;
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
  word = (word ^ word >> 27) * 0x94d049bb133111eb;
  return word ^ word >> 31;
}

static uint64_t page_in_use(void) {
  size_t i = below(WATCHED);
  enum use wanted = below(USE_RELEASED + 1);
  for (size_t tries = 0; tries < WATCHED && pages[i].use != wanted; tries++)
    i = (i + 1) % WATCHED;
  return watched_at(i);
}

static uint64_t plausible(void) {
  static const uint64_t edges[] = {
      HOST_GPT,   POOL_START, KERNEL_END, GIB - PAGE, 1ULL << 48,
      1ULL << 32, 1U << 20,   1U << 22,   -PAGE,      -1ULL};
  switch (below(10)) {
  case 0:
    return random_word();
  case 1:
    return edges[below(COUNT(edges))];
  case 2:
  case 3:
    return below(12);
  case 4:
    return probes[below(PROBES)];
  case 5:
    return realms[below(REALMS)].page;
  default:
    return page_in_use();
  }
}

/* Anything but a page that the monitor would accept and the model not watch. */
uint64_t arbitrary(void) {
  uint64_t value = plausible() ^ (one_in(5) ? 1ULL << below(64) : 0);
  return value >= GIB && value < POOL_START ? arbitrary() : value;
}

static void boot(void) {
  uint64_t platform =
      fake_boot(KERNEL_END, POOL_START, KERNEL_START, PLATFORM_PAGES);
  REQUIRE(platform > WATCHED_START);
  for (size_t i = 0; i < WATCHED; i++) {
    uint64_t pa = watched_at(i);
    pages[i].use = pa < platform                           ? USE_MONITOR
                   : pa < platform + PLATFORM_PAGES * PAGE ? USE_PLATFORM
                   : pa < KERNEL_START                     ? USE_SPARE
                                                           : USE_NORMAL;
  }
  begin_steps();
}

static void run_seed(unsigned long seed) {
  static uint8_t host_gpt[HOST_GPT_SIZE];
  fprintf(stderr, "seed %lu\n", seed);
  state = seed;
  memcpy(host_gpt, memory + HOST_GPT, sizeof host_gpt);
  for (uint64_t pa = KERNEL_START; pa < KERNEL_END; pa += PAGE)
    use_as_kernel(pa);
  for (int i = 0; i < ACTS; i++)
    kernel_act();
  kernel_finish();
  REQUIRE(!memcmp(host_gpt, memory + HOST_GPT, sizeof host_gpt));
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: model FIRST-SEED COUNT\n", stderr);
    return 2;
  }
  unsigned long first = strtoul(argv[1], NULL, 10);
  unsigned long count = strtoul(argv[2], NULL, 10), calls = 0, missed = 0;
  boot();
  for (unsigned long i = 0; i < count; i++)
    run_seed(first + i);

  for (unsigned i = 0; i < MILESTONES; i++) {
    calls += i < REACHED_EVENT ? reached[i] : 0;
    if (!reached[i])
      missed += printf("milestone %u was never reached\n", i);
  }
  if (!missed)
    printf("%lu seeds reached everything, in %lu successful calls\n", count,
           calls);
  return missed != 0;
}
