/* An instance's heap, which has to be small enough for a very small instance.
 *
 * It is extents from the trusted half, cut into blocks. A block starts with a
 * header, so an overrun can corrupt the heap, but every access that the
 * allocator then makes is the instance's own, and is checked like any other.
 * Whatever is neither allocated nor a header is zero.
 */
#ifndef HIVE_BLOCKS_H
#define HIVE_BLOCKS_H

#include "runtime/core/instances/abi.h"

#define GRANULE 16

/* Sizes and links are in granules; links count from the pool's start. */
struct block {
  uint32_t size : 31, is_last : 1; /* Of its extent. */
  uint32_t size_before;            /* 0 for the first. */
  union {
    struct {
      uint32_t next, previous; /* In a list of free blocks. */
    };
    uint64_t seal; /* Of an allocated one. */
  };
};
_Static_assert(sizeof(struct block) == GRANULE, "a header is one granule");

/* No two links are this large. */
static inline uint64_t seal_of(const struct block *block) {
  return ~((uintptr_t)block / GRANULE & INT32_MAX) << 32 | UINT32_MAX;
}

static inline size_t capacity_of(const struct block *block) {
  return (size_t)(block->size - 1) * GRANULE;
}

static inline bool is_in_pool(const void *pointer) {
  return ((uintptr_t)pointer - hive_pool_start(hive_current_party())) >>
             HIVE_POOL_BITS ==
         0;
}

/* A block with at least `size` bytes after its header, at a multiple of
 * `alignment`. Returns NULL when memory or the quota has run out. */
struct block *hive_block_take(size_t size, size_t alignment, bool beyond_quota);

/* These report a block that is not allocated. The last returns whether it has
 * made room for `size` bytes where the block is. */
void hive_block_check(const struct block *block);
void hive_block_release(struct block *block);
bool hive_block_resize(struct block *block, size_t size);

#endif
