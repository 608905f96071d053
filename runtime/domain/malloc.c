/* The domain's allocator: slabs for small blocks, whole spans for the rest. */
#include "runtime/domain/cache.h"
#include "runtime/domain/fork.h"
#include "runtime/domain/heap.h"

static size_t spans_for(size_t size) { return (size - 1) / SPAN_SIZE + 1; }

__attribute__((noinline)) static void *allocate_large(size_t size,
                                                      size_t alignment) {
  hive_watch_forks();
  struct span *first = hive_span_take(spans_for(size), spans_for(alignment));
  return first ? span_memory(first) : hive_fail(ENOMEM);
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
      host_free(hive_check_host_block(block));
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

void *realloc(void *block, size_t size) {
  if (!block)
    return malloc(size);
  struct span *span = span_of(block);
  if (!span)
    return hive_reallocate_in_host(block, size);

  size_t old_size = checked_size(span, block);
  if (span->state == SPAN_SLAB
          ? size <= SLAB_LIMIT && class_of(size) == span->size_class
          : size > SLAB_LIMIT && hive_span_resize(span, spans_for(size))) {
    /* What is cut off is freed too. */
    memset((char *)block + size, 0, checked_size(span, block) - size);
    return block;
  }

  return hive_move_block(block, old_size, size);
}

size_t malloc_usable_size(void *block) {
  struct span *span = span_of(block);
  if (span)
    return checked_size(span, block);
  return block ? host_malloc_usable_size(hive_check_host_block(block)) : 0;
}

void *aligned_alloc(size_t alignment, size_t size) {
  if (alignment & (alignment - 1))
    return hive_fail(EINVAL);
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

void *hive_allocate(size_t alignment, size_t size) {
  void *block = aligned_alloc(alignment, size);
  if (!block)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  return block;
}

char *hive_block_around(const char *pointer) {
  const struct span *span = span_of(pointer);
  if (!span)
    hive_trap(HIVE_TRAP_INVALID_FREE, pointer);
  size_t offset = (uintptr_t)pointer % SPAN_SIZE;
  if (span->state == SPAN_SLAB)
    offset %= span->block_size;
  if (offset > HIVE_LARGEST_HEADER)
    hive_trap(HIVE_TRAP_INVALID_FREE, pointer);
  return (char *)pointer - offset;
}

#include "runtime/domain/heap.inc"
