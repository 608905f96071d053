/* Slabs: spans that are cut into equal blocks of one size class. */
#ifndef HIVE_SLAB_H
#define HIVE_SLAB_H

#include "runtime/domain/span.h"

/* Sizes go up by 16 bytes as far as 256, and then by 8 steps a doubling. */
enum { LINEAR_LIMIT = 256, SLAB_LIMIT = 32768, CLASS_COUNT = 16 + 7 * 8 };

/* Above 2 KiB a size has an odd number of lines, or else the same field of
 * every block would fall in a few sets of the processor's cache. The powers of
 * two stay as they are, for aligned_alloc. */
enum { LINE = 64, FIRST_SKEWED_CLASS = 16 + 3 * 8 };
#define SKEW(class)                                                            \
  ((class) >= FIRST_SKEWED_CLASS && (class) % 8 != 7 ? LINE : 0)

#define CLASS_SIZE(class)                                                      \
  ((class) < LINEAR_LIMIT / GRANULE                                            \
       ? ((class) + 1) * GRANULE                                               \
       : ((9 + (class) % 8) << ((class) / 8 + 3)) + SKEW(class))

/* The class for each number of granules. */
extern const uint8_t hive_classes[SLAB_LIMIT / GRANULE + 1]
    __attribute__((visibility("hidden")));

static inline size_t class_of(size_t size) {
  return hive_classes[(size + GRANULE - 1) / GRANULE];
}

static inline size_t class_size(size_t class) { return CLASS_SIZE(class); }

/* The mark of a block's first granule says who has the block. It is a whole
 * byte, so that a plain store changes it and no neighbour's.
 *
 *   MARK_NONE         its slab, or no small block starts here
 *   1 + class         the program
 *   MARK_CACHED + n   the cache of a thread whose number ends in n
 */
enum { MARK_NONE = 0, MARK_CACHED = 128 };

static inline uint8_t allocated_mark(size_t class) { return class + 1; }

static inline bool is_allocated(uint8_t mark) { return (int8_t)mark > 0; }

static inline size_t class_in(uint8_t mark) { return (size_t)mark - 1; }

static inline bool has_mark(const void *pointer) {
  size_t count = span_count();
  /* The rotation takes a misaligned pointer out of range. */
  size_t granule = __builtin_rotateright64((uintptr_t)pointer - hive_heap.spans,
                                           GRANULE_BITS);
  return granule / (SPAN_SIZE / GRANULE) < count;
}

static inline uint8_t *mark_of(const void *block) {
  return (uint8_t *)(hive_heap.marks + (uintptr_t)block / GRANULE);
}

static inline uint8_t get_mark(const void *block) {
  return __atomic_load_n(mark_of(block), __ATOMIC_RELAXED);
}

static inline void set_mark(const void *block, uint8_t mark) {
  __atomic_store_n(mark_of(block), mark, __ATOMIC_RELAXED);
}

/* Two threads that free a block at once may both see it allocated. Only one's
 * mark stays, and the other finds out here, before it hands the block on. */
static inline void change_mark(const void *block, uint8_t from, uint8_t to) {
  uint8_t *mark = mark_of(block);
  if (__builtin_expect(__atomic_load_n(mark, __ATOMIC_RELAXED) != from, 0))
    hive_trap(HIVE_TRAP_DOUBLE_FREE, block);
  __atomic_store_n(mark, to, __ATOMIC_RELAXED);
}

static inline size_t block_number(const struct span *slab, const void *block) {
  return (uintptr_t)block % SPAN_SIZE * slab->reciprocal >> 32;
}

/* Slabs under one lock, which the caller of these functions holds. */
struct pool {
  int lock;
  struct span *with_room[CLASS_COUNT];
};

/* Takes up to `wanted` vacant blocks and gives them `mark`. Returns how many,
 * which is 0 only when memory has run out. */
size_t hive_slab_take(struct pool *pool, size_t class, void **blocks,
                      size_t wanted, uint8_t mark);

/* Returns a block that is zero and has no mark. */
void hive_slab_give(struct span *slab, void *block);

#endif
