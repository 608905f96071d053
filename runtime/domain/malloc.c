/* The domain's allocator: slabs for small blocks, whole spans for the rest. */
#include "runtime/domain/domain.h"
#include "runtime/domain/lock.h"
#include "runtime/domain/span.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

HIVE_IMPORT(free);
HIVE_IMPORT(realloc);
HIVE_IMPORT(malloc_usable_size);

/* Sizes go up by 16 bytes as far as 256, and then by 8 steps a doubling. */
enum { LINEAR_LIMIT = 256, SLAB_LIMIT = 32768, CLASS_COUNT = 16 + 7 * 8 };

static struct size_class {
  _Alignas(64) int lock; /* Taken before the lock of span.c. */
  struct span *slabs;    /* Those with a vacant block. */
} classes[CLASS_COUNT];

static unsigned class_of(size_t size) {
  size_t last = size - (size != 0);
  if (last < LINEAR_LIMIT)
    return last / GRANULE;
  unsigned step_bits = 60 - __builtin_clzl(last);
  return (step_bits - 4) * 8 + (last >> step_bits);
}

static size_t class_size(unsigned index) {
  if (index < LINEAR_LIMIT / GRANULE)
    return (size_t)(index + 1) * GRANULE;
  return (size_t)(9 + index % 8) << (index / 8 + 3);
}

static size_t spans_for(size_t size) { return (size - 1) / SPAN_SIZE + 1; }

static void *fail(int error) {
  errno = error;
  return NULL;
}

/* A word with the lowest `count` bits set. */
static uint64_t low_bits(unsigned count) {
  return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

__attribute__((noinline)) static struct span *add_slab(unsigned index) {
  struct span *slab = hive_span_take(1, 1);
  if (!slab)
    return NULL;
  slab->state = SPAN_SLAB;
  slab->size_class = index;
  slab->block_size = class_size(index);
  slab->reciprocal = UINT32_MAX / slab->block_size + 1;
  slab->capacity = SPAN_SIZE / slab->block_size;
  slab->used = 0;
  unsigned words = (slab->capacity + 63) / 64;
  slab->summary = low_bits(words);
  for (unsigned word = 0; word < words; word++)
    slab->vacant[word] = low_bits(slab->capacity - word * 64);
  span_link(&classes[index].slabs, slab);
  return slab;
}

static void *allocate_small(unsigned index) {
  struct size_class *class = &classes[index];
  hive_lock(&class->lock);
  struct span *slab = class->slabs ? class->slabs : add_slab(index);
  if (!slab) {
    hive_unlock(&class->lock);
    return fail(ENOMEM);
  }
  size_t word = __builtin_ctzl(slab->summary);
  uint64_t vacant = slab->vacant[word];
  size_t offset = (word * 64 + __builtin_ctzl(vacant)) * slab->block_size;
  slab->vacant[word] = vacant &= vacant - 1;
  if (!vacant)
    slab->summary &= slab->summary - 1;
  if (++slab->used == slab->capacity)
    span_unlink(&class->slabs, slab);
  hive_unlock(&class->lock);
  return span_memory(slab) + offset;
}

static void *allocate_large(size_t size, size_t alignment) {
  struct span *first = hive_span_take(spans_for(size), spans_for(alignment));
  return first ? span_memory(first) : fail(ENOMEM);
}

/* The number of `block` in its slab. Traps unless it is allocated. */
static size_t check_small(const struct span *slab, const void *block) {
  size_t offset = (uintptr_t)block % SPAN_SIZE;
  size_t number = offset * slab->reciprocal >> 32;
  if (number * slab->block_size != offset || number >= slab->capacity)
    hive_trap(HIVE_TRAP_INVALID_FREE, block);
  /* realloc looks without the lock, while other bits of the word change. */
  uint64_t vacant =
      __atomic_load_n(&slab->vacant[number / 64], __ATOMIC_RELAXED);
  if (vacant >> number % 64 & 1)
    hive_trap(HIVE_TRAP_DOUBLE_FREE, block);
  return number;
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

static void free_small(struct span *slab, void *block) {
  struct size_class *class = &classes[slab->size_class];
  hive_lock(&class->lock);
  size_t number = check_small(slab, block);
  memset(block, 0, slab->block_size);
  slab->vacant[number / 64] |= (uint64_t)1 << number % 64;
  slab->summary |= (uint64_t)1 << number / 64;
  if (slab->used-- == slab->capacity) {
    span_link(&class->slabs, slab);
  } else if (!slab->used && (slab->next || slab->previous)) {
    /* A class keeps its last slab, so that one block cannot make it thrash. */
    span_unlink(&class->slabs, slab);
    hive_span_release(slab, true);
  }
  hive_unlock(&class->lock);
}

void *malloc(size_t size) {
  return size <= SLAB_LIMIT ? allocate_small(class_of(size))
                            : allocate_large(size, SPAN_SIZE);
}

void free(void *block) {
  struct span *span = span_of(block);
  if (!span) {
    if (block)
      host_free(check_host(block));
  } else if (span->state == SPAN_SLAB) {
    free_small(span, block);
  } else {
    check_large(span, block);
    hive_span_release(span, false);
  }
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
          : size > SLAB_LIMIT && hive_span_resize(span, spans_for(size)))
    return block;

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
