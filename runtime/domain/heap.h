/* What the allocators of a domain and of an instance have in common. */
#ifndef HIVE_HEAP_H
#define HIVE_HEAP_H

#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

HIVE_IMPORT(free);
HIVE_IMPORT(realloc);
HIVE_IMPORT(malloc_usable_size);

/* How far into its block a pointer may be, past a header of the program's. */
enum { HIVE_LARGEST_HEADER = 64 };

/* As aligned_alloc, for the runtime's own needs: it knows no quota, and ends in
 * a report if memory has run out. */
void *hive_allocate(size_t alignment, size_t size);

/* The block that has `pointer` that near its start, or else a report. */
char *hive_block_around(const char *pointer);

static inline void *hive_fail(int error) {
  errno = error;
  return NULL;
}

/* Traps unless `block`, which is not in this heap, can be the host's. */
static inline void *hive_check_host_block(void *block) {
  if (hive_is_withheld(block))
    hive_trap(HIVE_TRAP_INVALID_FREE, block);
  hive_try_reading((char *)block - sizeof(size_t), sizeof(size_t));
  return block;
}

static inline void *hive_reallocate_in_host(void *block, size_t size) {
  return hive_block_from_host(host_realloc(hive_check_host_block(block), size),
                              size);
}

static inline void *hive_move_block(void *block, size_t old_size, size_t size) {
  void *moved = malloc(size);
  if (moved) {
    memcpy(moved, block, size < old_size ? size : old_size);
    free(block);
  }
  return moved;
}

#endif
