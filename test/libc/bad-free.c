// Each mistake is made in a new heap, and in a busy one, which has caches.
// Once an instance has given a block back, freeing it is an access violation.
// UNSUPPORTED: as-instances
// RUN: %build_domain -w '-fhive-entry=free_*'
// DEFINE: %{both} = sh -c 'for age in new busy; do HIVE_OPTIONS=symbolize=0 not %run %t $0-$age; done 2>&1'
// RUN: %{both} twice | FileCheck %s --check-prefix=DOUBLE
// RUN: %{both} twice-medium | FileCheck %s --check-prefix=DOUBLE
// RUN: %{both} twice-large | FileCheck %s --check-prefix=DOUBLE
// RUN: %{both} later | FileCheck %s --check-prefix=DOUBLE
// RUN: %{both} threads | FileCheck %s --check-prefix=DOUBLE
// RUN: %{both} at-once | FileCheck %s --check-prefix=DOUBLE
// RUN: %{both} realloc | FileCheck %s --check-prefix=DOUBLE
// RUN: %{both} inside | FileCheck %s --check-prefix=INVALID
// RUN: %{both} inside-large | FileCheck %s --check-prefix=INVALID
// RUN: %{both} misaligned | FileCheck %s --check-prefix=INVALID
// RUN: %{both} stack | FileCheck %s --check-prefix=INVALID
// RUN: %{both} static | FileCheck %s --check-prefix=INVALID
// DOUBLE-COUNT-2: ERROR: Hive: double-free
// INVALID-COUNT-2: ERROR: Hive: invalid-free

#include "check.h"

#include <pthread.h>

static char variable[16];

void *free_in_thread(void *block) {
  free(block);
  return NULL;
}

static void meet(int arrivals) {
  static _Atomic int arrived;
  for (arrived++; arrived < arrivals;)
    ;
}

// If both calls of free get through, one of malloc finds out.
void *free_together(void *block) {
  free(malloc(48));
  meet(2);
  free(block);
  meet(4);
  return malloc(48);
}

void test(const char *mistake) {
  enum { MANY = 1000 };
  static void *others[MANY];
  size_t size = strstr(mistake, "large")    ? 200000
                : strstr(mistake, "medium") ? 3000
                                            : 48;
  int count = strstr(mistake, "new") ? 3 : MANY;
  for (int i = 0; i < count; i++)
    others[i] = malloc(48);

  pthread_t thread;
  char local[16], *block = malloc(size);
  if (strstr(mistake, "twice")) {
    free(block);
    free(block);
  } else if (strstr(mistake, "later")) {
    // By then the block has gone back from a full cache to its slab.
    for (int i = 1; i < count; i++) {
      free(others[i]);
      if (i == count / 2)
        free(block);
    }
    free(block);
  } else if (strstr(mistake, "threads")) {
    pthread_create(&thread, NULL, free_in_thread, block);
    pthread_join(thread, NULL);
    free(block);
  } else if (strstr(mistake, "at-once")) {
    pthread_create(&thread, NULL, free_together, block);
    free_together(block);
    pthread_join(thread, NULL);
  } else if (strstr(mistake, "realloc")) {
    free(block);
    realloc(block, 40);
  } else if (strstr(mistake, "inside")) {
    free(block + 16);
  } else if (strstr(mistake, "misaligned")) {
    free(block + 1);
  } else {
    free(strstr(mistake, "stack") ? local : variable);
  }
}
