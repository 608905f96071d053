/* The allocator's functions, in an instance. */
#include "runtime/domain/heap.h"
#include "runtime/domain/instance/blocks.h"

static struct block *block_of(void *pointer) {
  return (struct block *)pointer - 1;
}

void *aligned_alloc(size_t alignment, size_t size) {
  if (alignment & (alignment - 1))
    return hive_fail(EINVAL);
  struct block *block = hive_block_take(size, alignment, false);
  return block ? block + 1 : hive_fail(ENOMEM);
}

void *hive_allocate(size_t alignment, size_t size) {
  struct block *block = hive_block_take(size, alignment, true);
  if (!block)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  return block + 1;
}

void *malloc(size_t size) { return aligned_alloc(GRANULE, size); }

void free(void *pointer) {
  if (is_in_pool(pointer))
    hive_block_release(block_of(pointer));
  else if (pointer)
    host_free(hive_check_host_block(pointer));
}

size_t malloc_usable_size(void *pointer) {
  if (!is_in_pool(pointer))
    return pointer ? host_malloc_usable_size(hive_check_host_block(pointer))
                   : 0;
  hive_block_check(block_of(pointer));
  return capacity_of(block_of(pointer));
}

void *realloc(void *pointer, size_t size) {
  if (!pointer)
    return malloc(size);
  if (!is_in_pool(pointer))
    return hive_reallocate_in_host(pointer, size);
  return hive_block_resize(block_of(pointer), size)
             ? pointer
             : hive_move_block(pointer, malloc_usable_size(pointer), size);
}

char *hive_block_around(const char *pointer) {
  const struct block *block =
      __builtin_align_down((const struct block *)pointer, GRANULE) - 1;
  for (; is_in_pool(pointer) &&
         pointer - (const char *)(block + 1) <= HIVE_LARGEST_HEADER;
       block--)
    if (block->seal == seal_of(block))
      return (char *)(block + 1);
  hive_trap(HIVE_TRAP_INVALID_FREE, pointer);
}

#include "runtime/domain/heap.inc"
