/* A domain's heap, as an array of 64 KiB spans.
 *
 * The heap starts with a table that describes every span, and is mapped as it
 * grows. No block has a header or a link in it, so overrunning or reusing one
 * does not reach the allocator's state. Whatever is not allocated is zero.
 */
#ifndef HIVE_SPAN_H
#define HIVE_SPAN_H

#include "runtime/core/abi.h"

#include <stdbool.h>

#define SPAN_BITS 16
#define SPAN_SIZE ((size_t)1 << SPAN_BITS)
#define HEAP_SIZE ((size_t)1 << HIVE_HEAP_BITS)
#define GRANULE 16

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
  uint32_t block_size;
  uint32_t reciprocal; /* 2^32 / block_size, rounded up. */
  uint64_t summary;    /* The words of `vacant` that are not zero. */
  uint64_t vacant[SPAN_SIZE / GRANULE / 64];
};

/* How many spans have a description. It only grows. */
extern size_t hive_span_count;

/* `length` zeroed spans, at a multiple of `alignment` spans, as one large
 * block. Returns NULL when memory has run out. */
struct span *hive_span_take(size_t length, size_t alignment);

/* Frees the run that starts at `first`, and zeroes it unless `is_zero`. */
void hive_span_release(struct span *first, bool is_zero);

/* Makes a large block `length` spans long, if it can stay where it is. */
bool hive_span_resize(struct span *first, size_t length);

static inline struct span *span_table(void) {
  return (struct span *)hive_heap_start(hive_current_party());
}

/* The spans that the table itself covers need no description. */
#define TABLE_SPANS (HEAP_SIZE / SPAN_SIZE * sizeof(struct span) / SPAN_SIZE)
#define MAX_SPANS (HEAP_SIZE / SPAN_SIZE - TABLE_SPANS)

static inline char *span_memory(const struct span *span) {
  struct span *table = span_table();
  return (char *)table + (TABLE_SPANS + (span - table)) * SPAN_SIZE;
}

/* The span that holds `pointer`, or NULL if this heap does not. */
static inline struct span *span_of(const void *pointer) {
  struct span *table = span_table();
  size_t index =
      ((uintptr_t)pointer - (uintptr_t)table) / SPAN_SIZE - TABLE_SPANS;
  return index < __atomic_load_n(&hive_span_count, __ATOMIC_RELAXED)
             ? table + index
             : NULL;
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
