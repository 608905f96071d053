// An instance's heap, and its quota.
//
// RUN: %hive_cc -O2 -fno-builtin -pthread %s -o %t
// RUN: %run %t churn
// RUN: %run %t quota
// RUN: not %run %t twice 2>&1 | grep 'Hive: double-free'
// RUN: not %run %t middle 2>&1 | grep 'Hive: invalid-free'

#include "Inputs/clients.h"

#include <malloc.h>
#include <pthread.h>
#include <stdint.h>

enum { SLOTS = 64, STEPS = 6000, THREADS = 3, QUOTA = 1 << 20 };

static int is_all(const unsigned char *block, size_t size, int value) {
  return !size || (block[0] == value && !memcmp(block, block + 1, size - 1));
}

PRI_ENTRY(client) void churn(unsigned seed) {
  struct {
    unsigned char *block;
    size_t size;
  } slots[SLOTS] = {0};
  for (int step = 0; step < STEPS + SLOTS; step++) {
    int i = step < STEPS ? rand_r(&seed) % SLOTS : step - STEPS;
    size_t size = rand_r(&seed) % (1 << (step % 200 ? step % 12 : 19));
    size_t alignment = 16 << (step % 7 ? 0 : step % 9), old = slots[i].size;
    unsigned char *block = slots[i].block;
    EXPECT(is_all(block, old, i + 1));
    if (step >= STEPS) {
      free(block);
      continue;
    }
    if (step % 3) {
      free(block);
      block = aligned_alloc(alignment, size);
      EXPECT(block && (uintptr_t)block % alignment == 0);
      old = 0;
    } else {
      block = realloc(slots[i].block, size);
      old = old < size ? old : size;
      EXPECT(block && is_all(block, old, i + 1));
    }
    EXPECT(malloc_usable_size(block) >= size);
    EXPECT(is_all(block + old, malloc_usable_size(block) - old, 0));
    slots[i].block = memset(block, i + 1, size);
    slots[i].size = size;
  }
}

static size_t usage(hive_instance instance) {
  size_t bytes;
  EXPECT(hive_get_usage(instance, &bytes) == 0);
  return bytes;
}

static void *churn_in(void *instance) {
  use(*(hive_instance *)instance);
  churn((uintptr_t)&instance >> 12);
  return NULL;
}

// Returns how many bytes it could get.
PRI_ENTRY(client) size_t fill_and_empty(size_t size) {
  size_t total = 0;
  void *list = NULL;
  for (void **block; (block = malloc(size)); total += size) {
    *block = list;
    list = block;
  }
  EXPECT(errno == ENOMEM);
  for (void *next; list; list = next) {
    next = *(void **)list;
    free(list);
  }
  return total;
}

PRI_ENTRY(client) int count_calls(HIVE_IN(100000) const char *request) {
  static _Thread_local int calls;
  return ++calls + request[0];
}

PRI_ENTRY(client) void free_badly(int offset) {
  char *before = malloc(64), *block = malloc(64);
  EXPECT(before && malloc(64));
  free(block + offset);
  free(block); // NOLINT(clang-analyzer-unix.Malloc)
}

int main(int argc, char **argv) {
  hive_instance instance = fresh();
  EXPECT(usage(instance) == 0);
  if (IS("churn")) {
    churn(1);
    EXPECT(usage(instance) <= 300000); // One spare extent.
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
      EXPECT(pthread_create(&threads[i], NULL, churn_in, &instance) == 0);
    for (int i = 0; i < THREADS; i++)
      EXPECT(pthread_join(threads[i], NULL) == 0);
  } else if (IS("quota")) {
    EXPECT(hive_set_quota(instance, QUOTA) == 0);
    for (size_t size = 256; size < QUOTA / 4; size *= 5) {
      size_t total = fill_and_empty(size);
      EXPECT(total <= QUOTA && total > QUOTA * 0.7);
    }
    EXPECT(fill_and_empty(QUOTA - 1024) == QUOTA - 1024);
    EXPECT(fill_and_empty(QUOTA + 1) == 0);
    // A full instance still serves calls.
    static char request[100000];
    EXPECT(hive_set_quota(instance, 1) == 0 && count_calls(request) == 1);
    // A sibling has no quota.
    fresh();
    churn(2);
  } else {
    free_badly(IS("middle") ? 32 : 0);
  }
}
