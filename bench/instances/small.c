#include "small.h"

#include <errno.h>
#include <hive.h>
#include <string.h>

HIVE_DOMAIN(client, HIVE_INSTANCES);

enum { BLOCK_SIZE = 64 };

PRI_VAR(client) static char key[32];
PRI_VAR(client) static char *volatile block;
PRI_VAR(client) static volatile size_t visits;
PRI_VAR(ordinary) static volatile size_t ordinary_visits;

PRI_ENTRY(client) __attribute__((noinline)) void visit(void) { visits++; }

PRI_ENTRY(ordinary) __attribute__((noinline)) void visit_ordinary(void) {
  ordinary_visits++;
}

/* Nothing reads these bytes, so only volatile makes the optimiser keep them. */
PRI_ENTRY(client) bool fill(char byte) {
  if (!(block = malloc(BLOCK_SIZE)))
    return false;
  for (size_t i = 0; i < BLOCK_SIZE; i++)
    ((volatile char *)block)[i] = ((volatile char *)key)[i % sizeof key] = byte;
  return true;
}

static hive_instance instances[MAX_SMALL];
size_t small_count;

void prepare_small(void) { explicit_bzero(instances, sizeof instances); }

void create_small(const void *job, size_t repeats) {
  errno = ERANGE;
  require(repeats <= MAX_SMALL - small_count, "the number of instances");
  while (repeats--)
    require((instances[small_count++] = hive_create("client")), "hive_create");
}

void fill_small(const void *job, size_t repeats) {
  for (size_t i = small_count - repeats; i < small_count; i++)
    require(!hive_select(instances[i]) && fill(1), "an instance's first entry");
}

void grow_small(size_t count) {
  size_t more = count - small_count;
  create_small(NULL, more);
  fill_small(NULL, more);
}

void enter_ordinary(const void *job, size_t repeats) {
  while (repeats--)
    visit_ordinary();
}

void enter_selected(const void *job, size_t repeats) {
  while (repeats--)
    visit();
}

void change_instance(struct walk *walk, size_t repeats) {
  size_t count = walk->count, next = walk->next;
  for (; repeats--; next++) {
    if (next >= count)
      next = 0;
    require(!hive_select(instances[next]), "hive_select");
    visit();
  }
  walk->next = next;
}
