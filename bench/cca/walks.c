/* Counts the descriptors that a processor reads to translate an address.
 *
 * A walk reads four of the page table's. It checks the address of each, and of
 * the page itself, in the GPT, which takes one or two more. The architecture
 * lets it cache a GPT's answer for all that the descriptor covers.
 *
 * Each line of output is two names and a number, with tabs between. */
#include "tables.h"

#include <stdio.h>
#include <stdlib.h>

enum { CACHE_ENTRIES = 8, BUFFER_READS = 100000 };

struct processor {
  /* If not, it is as if each GPT had only L1 descriptors of 16 pages. */
  bool has_large_descriptors;
  size_t capacity, used;
  struct range {
    uint64_t start, size;
  } cache[CACHE_ENTRIES + 1]; /* The most recently used is first. */
};

static unsigned check(struct processor *cpu, uint64_t gpt, uint64_t pa,
                      unsigned gpi) {
  struct protection found = look_up(gpt, pa);
  REQUIRE(found.gpi == gpi);
  size_t i = 0;
  while (i < cpu->used && pa - cpu->cache[i].start >= cpu->cache[i].size)
    i++;
  bool is_cached = i < cpu->used;
  cpu->used += !is_cached && cpu->used < cpu->capacity;
  for (; i; i--)
    cpu->cache[i] = cpu->cache[i - 1];
  uint64_t size = cpu->has_large_descriptors ? found.span : 16 * PAGE;
  cpu->cache[0] = (struct range){pa & -size, size};
  return is_cached ? 0 : size == GIB ? 1 : 2;
}

static unsigned walk(struct processor *cpu, const struct world *world,
                     uint64_t va) {
  struct translation path = translate(world->dtt, va);
  REQUIRE(path.descriptor & PTE_VALID);
  unsigned reads = path.levels;
  for (unsigned i = 0; i < path.levels; i++)
    reads += check(cpu, world->gpt, path.entries[i], DMI_GPI_REALM);
  return reads +
         check(cpu, world->gpt, target_of(path.descriptor),
               path.descriptor & PTE_NORMAL ? DMI_GPI_NORMAL : DMI_GPI_REALM);
}

/* A core starts each visit with nothing cached. */
static double mean(const struct visit *visits, struct processor empty,
                   size_t pages) {
  unsigned reads = 0;
  for (const struct visit *visit = visits; visit < visits + GROUPS; visit++) {
    struct processor cpu = empty;
    for (size_t i = 0; i < pages; i++)
      reads += walk(&cpu, &visit->world, visit->addresses[i]);
  }
  return (double)reads / (double)(GROUPS * pages);
}

static double mean_in_buffer(const struct world *world, struct processor cpu) {
  unsigned reads = 0;
  for (int i = 0; i < BUFFER_READS; i++)
    reads += walk(&cpu, world, BUFFER + random() % BUFFER_SIZE);
  return (double)reads / BUFFER_READS;
}

static void report(const char *name, const struct visit *visits, bool large) {
  struct processor bare = {.has_large_descriptors = large}, caching = bare;
  caching.capacity = CACHE_ENTRIES;
  printf("%s\tno cache\t%.1f\n", name, mean(visits, bare, VISITED_PAGES));
  printf("%s\tfirst walk\t%.1f\n", name, mean(visits, caching, 1));
  printf("%s\twhole entry\t%.1f\n", name, mean(visits, caching, VISITED_PAGES));
  printf("%s\tlarge buffer\t%.1f\n", name,
         mean_in_buffer(&visits->world, caching));
}

int main(void) {
  static struct visit scattered[GROUPS], together[GROUPS];
  boot_machine();
  build_realm(false, scattered);
  build_realm(true, together);
  report("neither", scattered, false);
  report("large descriptors", scattered, true);
  report("tables in one region", together, false);
  report("both", together, true);
}
