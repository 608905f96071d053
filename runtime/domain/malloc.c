/* The domain's allocator: slabs for small blocks, whole spans for the rest. */
#include "runtime/domain/cache.h"
#include "runtime/domain/domain.h"
#include "runtime/domain/fork.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

HIVE_IMPORT(free);
HIVE_IMPORT(realloc);
HIVE_IMPORT(malloc_usable_size);

static size_t spans_for(size_t size) { return (size - 1) / SPAN_SIZE + 1; }

static void *fail(int error) {
  errno = error;
  return NULL;
}

__attribute__((noinline)) static void *allocate_large(size_t size,
                                                      size_t alignment) {
  hive_watch_forks();
  struct span *first = hive_span_take(spans_for(size), spans_for(alignment));
  return first ? span_memory(first) : fail(ENOMEM);
}

/* Traps unless `block` is an allocated block of this slab. */
static void check_small(const struct span *slab, const void *block) {
  size_t offset = (uintptr_t)block % SPAN_SIZE;
  size_t number = block_number(slab, block);
  if (number * slab->block_size != offset || number >= slab->capacity)
    hive_trap(HIVE_TRAP_INVALID_FREE, block);
  if (!is_allocated(get_mark(block)))
    hive_trap(HIVE_TRAP_DOUBLE_FREE, block);
}

static void check_large(const struct span *span, const void *block) {
  if (span->state == SPAN_FREE && (uintptr_t)block % GRANULE == 0)
    hive_trap(HIVE_TRAP_DOUBLE_FREE, block);
  if (span->state != SPAN_LARGE || (uintptr_t)block % SPAN_SIZE)
    hive_trap(HIVE_TRAP_INVALID_FREE, block);
}

/* Traps unless `block`, which is not in this heap, can be the host's. */
static void *check_host(void *block) {
  if (hive_is_private(block))
    hive_trap(HIVE_TRAP_INVALID_FREE, block);
  return block;
}

static size_t checked_size(const struct span *span, const void *block) {
  if (span->state == SPAN_SLAB) {
    check_small(span, block);
    return span->block_size;
  }
  check_large(span, block);
  return span->length * SPAN_SIZE;
}

void *malloc(size_t size) {
  return __builtin_expect(size <= SLAB_LIMIT, 1)
             ? allocate_small(class_of(size))
             : allocate_large(size, SPAN_SIZE);
}

/* `block` was not an allocated small one. */
__attribute__((noinline)) static void free_other(void *block) {
  struct span *span = span_of(block);
  if (!span) {
    if (block)
      host_free(check_host(block));
    return;
  }
  checked_size(span, block);
  hive_span_release(span, SPAN_LARGE);
}

void free(void *block) {
  if (__builtin_expect(!has_mark(block), 0))
    return free_other(block);
  uint8_t *where = mark_of(block);
  uint8_t mark = __atomic_load_n(where, __ATOMIC_RELAXED);
  if (__builtin_expect(!is_allocated(mark), 0))
    return free_other(block);
  free_small(block, where, class_in(mark));
}

void *domain_malloc(size_t size) { return malloc(size); }

void domain_free(void *block) { free(block); }

void *calloc(size_t count, size_t size) {
  size_t total;
  return __builtin_mul_overflow(count, size, &total) ? fail(ENOMEM)
                                                     : malloc(total);
}

void *realloc(void *block, size_t size) {
  if (!block)
    return malloc(size);
  struct span *span = span_of(block);
  if (!span)
    return hive_from_host(host_realloc(check_host(block), size), size);

  size_t old_size = checked_size(span, block);
  if (span->state == SPAN_SLAB
          ? size <= SLAB_LIMIT && class_of(size) == span->size_class
          : size > SLAB_LIMIT && hive_span_resize(span, spans_for(size))) {
    /* What is cut off is freed too. */
    memset((char *)block + size, 0, checked_size(span, block) - size);
    return block;
  }

  void *moved = malloc(size);
  if (moved) {
    memcpy(moved, block, size < old_size ? size : old_size);
    free(block);
  }
  return moved;
}

size_t malloc_usable_size(void *block) {
  struct span *span = span_of(block);
  if (span)
    return checked_size(span, block);
  return block ? host_malloc_usable_size(check_host(block)) : 0;
}

void *aligned_alloc(size_t alignment, size_t size) {
  if (alignment & (alignment - 1))
    return fail(EINVAL);
  if (alignment <= GRANULE)
    return malloc(size);
  if (size < alignment)
    size = alignment;
  if (size > SLAB_LIMIT)
    return allocate_large(size, alignment);
  /* Blocks lie at multiples of their size, and each power of two is a size. */
  unsigned index = class_of(size);
  while (class_size(index) % alignment)
    index++;
  return allocate_small(index);
}
