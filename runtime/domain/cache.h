/* Each thread's stock of small blocks, which it uses without locks or atomics.
 *
 * A cache goes with a thread's number, which sp gives and no store can change.
 * A signal handler that enters the domain has another number. When a thread
 * ends, the next one to get its number inherits the blocks.
 */
#ifndef HIVE_CACHE_H
#define HIVE_CACHE_H

#include "runtime/domain/slab.h"

#include <string.h>

enum { BIN_SLOTS = 47 };

struct cache {
  struct bin {
    uint32_t count;
    uint16_t block_size;
    uint8_t limit; /* 0 until the bin's first use. */
    uint8_t mark;  /* Of its blocks. */
    void *blocks[BIN_SLOTS];
  } bins[CLASS_COUNT];
  /* With slabs of their own, threads share neither locks nor lines of marks. */
  _Alignas(64) struct pool pool;
};
_Static_assert(sizeof(struct cache) <= CACHE_SIZE, "caches must not overlap");

/* For an empty bin, a full one, or no cache. The first sets errno on failure.
 */
void *hive_allocate_slowly(size_t class);
void hive_free_slowly(void *block, size_t class);

void hive_wipe_and_keep(void *block, struct bin *bin);

/* Every lock of the allocator, for fork. */
void hive_lock_heap(void);
void hive_unlock_heap(void);

static inline size_t own_number(void) { return hive_current_thread_number(); }

static inline struct cache *cache_at(size_t number) {
  return (struct cache *)(hive_heap.caches + number * CACHE_SIZE);
}

static inline bool has_cache(size_t number) {
  return number * CACHE_SIZE <
         __atomic_load_n(&hive_heap.caches_size, __ATOMIC_ACQUIRE);
}

static inline void *allocate_small(size_t class) {
  if (__builtin_expect(!has_cache(own_number()), 0))
    return hive_allocate_slowly(class);
  struct bin *bin = &cache_at(own_number())->bins[class];
  size_t count = bin->count;
  if (__builtin_expect(!count, 0))
    return hive_allocate_slowly(class);
  void *block = bin->blocks[count - 1];
  bin->count = count - 1;
  change_mark(block, bin->mark, allocated_mark(class));
  return block;
}

/* A jump out of a signal handler can abandon this at any point, which must at
 * worst lose the block. */
static inline void keep(void *block, struct bin *bin, size_t count) {
  bin->blocks[count] = block;
  __atomic_signal_fence(__ATOMIC_RELEASE);
  bin->count = count + 1;
}

/* Sizes are hard to predict, so the same eight stores serve all of the short
 * ones. Each step covers a range with two halves, which may overlap. */
enum { SHORT_CLASSES = 8 };

static inline void wipe_short(char *block, size_t class) {
  /* These add up to `class`, which is the last granule's number. */
  size_t half = (class + 1) / 2, quarter = (class + 2) / 4,
         eighth = (class + 4) / 8;
#pragma unroll
  for (int i = 0; i < 8; i++) {
    size_t granule =
        (i & 4 ? half : 0) + (i & 2 ? quarter : 0) + (i & 1 ? eighth : 0);
    __builtin_memset_inline(block + granule * GRANULE, 0, GRANULE);
  }
}

static inline void free_small(void *block, uint8_t *mark, size_t class) {
  if (__builtin_expect(!has_cache(own_number()), 0))
    return hive_free_slowly(block, class);
  struct bin *bin = &cache_at(own_number())->bins[class];
  size_t count = bin->count;
  if (__builtin_expect(count >= bin->limit, 0))
    return hive_free_slowly(block, class);
  __atomic_store_n(mark, bin->mark, __ATOMIC_RELAXED);
  if (class >= SHORT_CLASSES)
    return hive_wipe_and_keep(block, bin);
  wipe_short(block, class);
  keep(block, bin, count);
}

#endif
