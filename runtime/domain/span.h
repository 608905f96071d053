/* A domain's heap, as an array of 64 KiB spans.
 *
 * The heap has four parts, each mapped as it grows:
 *
 *   the table    describes every span
 *   the caches   one for each thread (cache.h)
 *   the marks    a byte for each granule of the spans (slab.h)
 *   the spans
 *
 * No block has a header or a link in it, so overrunning or reusing one does not
 * reach the allocator's state. Whatever is not allocated is zero.
 */
#ifndef HIVE_SPAN_H
#define HIVE_SPAN_H

#include "runtime/core/abi.h"

#include <stdbool.h>

#define SPAN_BITS 16
#define SPAN_SIZE ((size_t)1 << SPAN_BITS)
#define HEAP_SIZE ((size_t)1 << HIVE_HEAP_BITS)
#define GRANULE_BITS 4
#define GRANULE (1 << GRANULE_BITS)
#define CACHE_SIZE ((size_t)32768)

enum span_state {
  SPAN_FREE,
  SPAN_SLAB,  /* Cut into equal blocks. */
  SPAN_LARGE, /* The start of a block of whole spans. */
  SPAN_INNER, /* The rest of such a block. */
};

struct span {
  struct span *next, *previous; /* Free runs, or slabs that have room. */
  uint32_t length; /* Of a run: in its first span, and if free in its last. */
  uint8_t state;
  bool mapped;

  /* Slabs only. */
  uint8_t size_class;
  uint16_t used, capacity;
  uint16_t cursor; /* The block at which the search for vacant ones starts. */
  uint16_t block_size;
  uint32_t reciprocal; /* 2^32 / block_size, rounded up. */
  struct pool *pool;
  uint64_t vacant[SPAN_SIZE / GRANULE / 64];
};

/* Where the parts start. The last marks are never mapped, and so are a guard.
 */
#define CACHES_OFFSET (HEAP_SIZE / SPAN_SIZE * sizeof(struct span))
#define MARKS_OFFSET (CACHES_OFFSET + HIVE_MAX_THREADS * CACHE_SIZE)
#define SPANS_OFFSET (MARKS_OFFSET + HEAP_SIZE / GRANULE)
#define MAX_SPANS ((HEAP_SIZE - SPANS_OFFSET) / SPAN_SIZE)
_Static_assert(CACHES_OFFSET % SPAN_SIZE == 0, "parts start on any page size");

extern struct hive_heap {
  /* How many spans have a description and marks, and how many bytes of caches
   * are mapped. They only grow. */
  size_t span_count, caches_size;
  /* Addresses that are quicker to load than to work out. They are set before
   * either count. `marks` is where the mark of address 0 would be. */
  uintptr_t spans, marks, caches;
  int span_lock; /* Taken after any other lock of the allocator. */
} hive_heap __attribute__((visibility("hidden")));

/* Maps the part at `offset`, of which `*mapped` bytes are, up to `size`. */
bool hive_heap_map_part(size_t offset, size_t *mapped, size_t size);

/* `length` zeroed spans, at a multiple of `alignment` spans, as one large
 * block. Returns NULL when memory has run out. */
struct span *hive_span_take(size_t length, size_t alignment);

/* Frees a large block or an empty slab, as `state` says it is. */
void hive_span_release(struct span *first, uint8_t state);

/* Makes a large block `length` spans long, if it can stay where it is. */
bool hive_span_resize(struct span *first, size_t length);

static inline char *heap_at(size_t offset) {
  return (char *)hive_heap_start(hive_current_party()) + offset;
}

static inline struct span *span_table(void) {
  return (struct span *)heap_at(0);
}

static inline char *span_memory(const struct span *span) {
  return heap_at(SPANS_OFFSET) + (span - span_table()) * SPAN_SIZE;
}

static inline size_t span_count(void) {
  return __atomic_load_n(&hive_heap.span_count, __ATOMIC_ACQUIRE);
}

/* The span that holds `pointer`, or NULL if this heap does not. */
static inline struct span *span_of(const void *pointer) {
  size_t count = span_count();
  size_t index = ((uintptr_t)pointer - hive_heap.spans) / SPAN_SIZE;
  return index < count ? span_table() + index : NULL;
}

static inline void span_link(struct span **list, struct span *span) {
  span->previous = NULL;
  span->next = *list;
  if (*list)
    (*list)->previous = span;
  *list = span;
}

static inline void span_unlink(struct span **list, struct span *span) {
  if (span->next)
    span->next->previous = span->previous;
  *(span->previous ? &span->previous->next : list) = span->next;
}

#endif
