/* What it costs to create an instance and to change to one. */
#include "meter.h"
#include "parts.h"
#include "small.h"

/* Few enough for each to keep its tag, and to stay in the cache. */
enum { FEW = 8 };

static void change_among_few(const void *job, size_t repeats) {
  static struct walk walk = {.count = FEW};
  change_instance(&walk, repeats);
}

static void change_among_all(const void *job, size_t repeats) {
  static struct walk walk;
  walk.count = small_count;
  change_instance(&walk, repeats);
}

void measure_calls(const char *column, size_t instances) {
  static const struct contender contenders[] = {
      {.name = "an ordinary domain", .run = enter_ordinary},
      {.name = "the same instance", .run = enter_selected},
      {.name = "the next of 8", .run = change_among_few},
      {.name = "the next of all", .run = change_among_all},
      {0}};
  size_t newest = instances / 2;
  grow_small(instances - newest);
  measure_once("create", column, NULL, newest,
               &(struct contender){.name = "hive_create", .run = create_small});
  measure_once("create", column, NULL, newest,
               &(struct contender){.name = "first entry", .run = fill_small});
  race("call", column, NULL, 1, contenders);
}
