/* NanoZone's benchmark: each instance has a collection of its own, and one
 * thread enters a random instance for each query of a random key. */
#include "collections.h"
#include "meter.h"
#include "parts.h"

#include <errno.h>
#include <hive.h>

enum { MAX_INSTANCES = 200 };

struct kind {
  const char *name;
  uint64_t size;
  builder *build_plain, *build_private;
  finder *find_plain, *find_private;
};

static size_t count;
static hive_instance instances[MAX_INSTANCES];
static void *plain[MAX_INSTANCES], *private[MAX_INSTANCES];

/* Below `limit`. It has no division, which would hide a cheap query's cost. */
static uint64_t draw(uint64_t *seed, uint64_t limit) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (*seed >> 32) * limit >> 32;
}

static void check(uint64_t key, uint64_t value) {
  if (value != value_of(key)) {
    fputs("a query gave the wrong value\n", stderr);
    exit(EXIT_FAILURE);
  }
}

static void query_plain(const void *job, size_t repeats) {
  static uint64_t seed;
  const struct kind *kind = job;
  while (repeats--) {
    uint64_t i = draw(&seed, count), key = draw(&seed, kind->size);
    check(key, kind->find_plain(plain[i], key));
  }
}

static void query_private(const void *job, size_t repeats) {
  static uint64_t seed;
  const struct kind *kind = job;
  while (repeats--) {
    uint64_t i = draw(&seed, count), key = draw(&seed, kind->size);
    require(!hive_select(instances[i]), "hive_select");
    check(key, kind->find_private(private[i], key));
  }
}

static void measure(const struct kind *kind, const char *column, size_t total) {
  static const struct contender contenders[] = {
      {.name = "plain", .run = query_plain},
      {.name = "instances", .run = query_private},
      {0}};
  errno = ERANGE;
  require(total && total <= MAX_INSTANCES, "the number of instances");
  for (; count < total; count++) {
    instances[count] = hive_create("client");
    require(instances[count] && !hive_select(instances[count]), "an instance");
    plain[count] = kind->build_plain();
    private[count] = kind->build_private();
  }
  race(kind->name, column, kind, 1, contenders);
}

#define PART(kind_name, label, size)                                           \
  void measure_##kind_name(const char *column, size_t total) {                 \
    static const struct kind kind = {label,                                    \
                                     size,                                     \
                                     plain_build_##kind_name,                  \
                                     private_build_##kind_name,                \
                                     plain_find_##kind_name,                   \
                                     private_find_##kind_name};                \
    measure(&kind, column, total);                                             \
  }

PART(list, "list", LIST_SIZE)
PART(tree, "B+ tree", TREE_SIZE)
PART(table, "hash table", TABLE_SIZE)
