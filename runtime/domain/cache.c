/* Moves blocks between a thread's cache and the slabs.
 *
 * Waiting for a lock can be a call out, from which the host can enter again. So
 * a bin is read afresh after every lock, and is in order before every unlock.
 */
#include "runtime/domain/cache.h"

#include "runtime/domain/fork.h"
#include "runtime/domain/lock.h"

#include <errno.h>

/* A heap that is hardly used does not pay for the pages of a cache. */
enum { UNCACHED_CALLS = 256 };
enum { BIN_BYTES = 16384 };

/* For threads without a cache. Its lock also covers the mapping of caches. */
static struct pool common;
static unsigned uncached_calls;

static uint8_t own_mark(void) { return MARK_CACHED | own_number(); }

static bool map_cache(size_t number) {
  hive_watch_forks();
  hive_lock(&common.lock);
  bool mapped = false;
  if (uncached_calls < UNCACHED_CALLS)
    uncached_calls++;
  else if (span_count())
    mapped = hive_heap_map_part(CACHES_OFFSET, &hive_heap.caches_size,
                                (number + 1) * CACHE_SIZE);
  hive_unlock(&common.lock);
  return mapped;
}

/* This thread's cache, with the bin for `class` ready, or NULL. */
static struct cache *open_cache(size_t class) {
  if (!has_cache(own_number()) && !map_cache(own_number()))
    return NULL;
  struct cache *cache = cache_at(own_number());
  struct bin *bin = &cache->bins[class];
  if (!bin->limit) {
    size_t fitting = (BIN_BYTES - 1) / class_size(class) + 1;
    bin->block_size = class_size(class);
    bin->mark = own_mark();
    __atomic_signal_fence(__ATOMIC_RELEASE);
    bin->limit = fitting < BIN_SLOTS ? fitting : BIN_SLOTS;
  }
  return cache;
}

void *hive_allocate_slowly(size_t class) {
  struct cache *cache = open_cache(class);
  struct pool *pool = cache ? &cache->pool : &common;
  void *block = NULL;
  hive_lock(&pool->lock);
  if (cache) {
    struct bin *bin = &cache->bins[class];
    size_t count = hive_slab_take(pool, class, bin->blocks, bin->limit / 2 + 1,
                                  own_mark());
    if (count) {
      block = bin->blocks[bin->count = count - 1];
      set_mark(block, allocated_mark(class));
    }
  } else {
    hive_slab_take(pool, class, &block, 1, allocated_mark(class));
  }
  hive_unlock(&pool->lock);
  if (!block)
    errno = ENOMEM;
  return block;
}

/* Returns `block` to its slab. The lock of the slab's pool replaces `held`. */
static struct pool *give_back(void *block, uint8_t mark, struct pool *held) {
  change_mark(block, mark, MARK_NONE);
  struct span *slab = span_of(block);
  struct pool *pool = slab->pool;
  if (pool != held) {
    if (held)
      hive_unlock(&held->lock);
    hive_lock(&pool->lock);
  }
  hive_slab_give(slab, block);
  return pool;
}

void hive_wipe_and_keep(void *block, struct bin *bin) {
  memset(block, 0, bin->block_size);
  keep(block, bin, bin->count);
}

void hive_free_slowly(void *block, size_t class) {
  change_mark(block, allocated_mark(class), own_mark());
  memset(block, 0, class_size(class));
  struct cache *cache = open_cache(class);
  struct bin *bin = cache ? &cache->bins[class] : NULL;
  if (bin && bin->count < bin->limit) {
    keep(block, bin, bin->count);
    return;
  }
  struct pool *held = give_back(block, own_mark(), NULL);
  while (bin && bin->count > (bin->limit + 1) / 2)
    held = give_back(bin->blocks[--bin->count], own_mark(), held);
  hive_unlock(&held->lock);
}

/* Bins need no lock: wherever a thread stops, its own are fit for use. */
void hive_lock_heap(void) {
  hive_lock(&common.lock);
  for (size_t number = 0; has_cache(number); number++)
    hive_lock(&cache_at(number)->pool.lock);
  hive_lock(&hive_heap.span_lock);
}

void hive_unlock_heap(void) {
  hive_unlock(&hive_heap.span_lock);
  for (size_t number = 0; has_cache(number); number++)
    hive_unlock(&cache_at(number)->pool.lock);
  hive_unlock(&common.lock);
}
