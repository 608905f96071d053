// On mte, tags go by recent use, by thread, and to hot instances.
//
// REQUIRES: mte
// RUN: %hive_cc -O2 -pthread %s -o %t
// RUN: %run %t

#include "Inputs/clients.h"

#include <pthread.h>

enum { TAGS = 13, MANY = 100 };

static hive_instance all[MANY];

PRI_ENTRY(client) void touch(void) {}

// Enters each, and returns how many had no tag.
static int misses(int first, int count) {
  struct hive_counters before = counters();
  for (int i = first; i < first + count; i++) {
    use(all[i]);
    touch();
  }
  struct hive_counters after = counters();
  EXPECT(after.hits + after.misses == before.hits + before.misses + count);
  return (int)(after.misses - before.misses);
}

static void *sweep(void *unused) {
  misses(20, MANY - 20);
  return NULL;
}

int main(void) {
  for (int i = 0; i < MANY; i++)
    all[i] = fresh();
  EXPECT(counters().tags == TAGS && counters().instances == MANY);
  EXPECT(misses(0, TAGS) == TAGS);
  EXPECT(misses(0, TAGS) == 0);

  // The least recently used is now number 1.
  EXPECT(misses(0, 1) == 0 && misses(TAGS, 1) == 1);
  EXPECT(misses(0, 1) == 0 && misses(2, TAGS - 1) == 0 && misses(1, 1) == 1);

  // A thread that runs through many leaves another's few alone.
  misses(0, 5);
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, sweep, NULL) == 0);
  EXPECT(pthread_join(thread, NULL) == 0);
  EXPECT(misses(0, 5) == 0);

  EXPECT(hive_set_hot(all[0], 1) == 0);
  sweep(NULL);
  EXPECT(misses(0, 1) == 0 && misses(1, 1) == 1);
  EXPECT(hive_set_hot(all[0], 0) == 0);
  sweep(NULL);
  EXPECT(misses(0, 1) == 1);

  // One tag is always left for the rest.
  for (int i = 0; i < TAGS - 1; i++)
    EXPECT(hive_set_hot(all[i], 1) == 0);
  FAILS(hive_set_hot(all[TAGS], 1), ENOSPC);
  misses(0, MANY);
  EXPECT(misses(0, TAGS - 1) == 0);
  EXPECT(hive_destroy(all[0]) == 0 && hive_set_hot(all[TAGS], 1) == 0);
}
