/* Good fit from lists sorted by size, with coalescing. */
#include "runtime/domain/instance/blocks.h"

#include "runtime/domain/lock.h"

#include <string.h>

enum { LISTS = 14, SMALLEST = 2, TRIES = 8 };

/* In bytes. The heap grows by half its size, within the first two. One free
 * extent is kept, unless it is larger than the third. */
enum { LEAST_GROWTH = 128, MOST_GROWTH = 1 << 17, LARGEST_SPARE = 1 << 18 };
#define LARGEST_BLOCK (1UL << (HIVE_POOL_BITS - 2))

static struct {
  int lock;
  uint16_t epoch;
  bool is_torn; /* By a fork, so that blocks no longer join their neighbours. */
  uint32_t size, spare;
  uint32_t lists[LISTS];
} heap;

/* A fork cannot wait for every instance's lock. If it caught a thread with this
 * one, the child gives up the free blocks, whose headers may be half written.
 */
__attribute__((cold, noinline)) static void recover(uint16_t old,
                                                    uint16_t now) {
  bool was_locked = __atomic_load_n(&heap.lock, __ATOMIC_ACQUIRE);
  if (!__atomic_compare_exchange_n(&heap.epoch, &old, now, false,
                                   __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) ||
      !was_locked)
    return;
  memset(heap.lists, 0, sizeof heap.lists);
  heap.spare = 0;
  heap.is_torn = true;
  hive_unlock(&heap.lock);
}

static void lock_heap(void) {
  uint16_t old = __atomic_load_n(&heap.epoch, __ATOMIC_RELAXED),
           now = hive_current_context()->epoch;
  if (old != now)
    recover(old, now);
  hive_lock(&heap.lock);
}

static struct block *block_at(uint32_t link) {
  return (struct block *)hive_pool_start(hive_current_party()) + link;
}

static uint32_t link_to(const struct block *block) {
  return block - block_at(0);
}

static uint32_t *list_for(uint32_t size) {
  unsigned index = 31 - __builtin_clz(size / SMALLEST);
  return &heap.lists[index < LISTS ? index : LISTS - 1];
}

static bool is_free(const struct block *block) {
  return !heap.is_torn && block->seal != seal_of(block);
}

static bool fills_extent(const struct block *block) {
  return block->is_last && !block->size_before;
}

static void list(struct block *block) {
  uint32_t *head = list_for(block->size);
  block->previous = 0;
  block->next = *head;
  if (*head)
    block_at(*head)->previous = link_to(block);
  *head = link_to(block);
}

static void unlist(const struct block *block) {
  if (block->next)
    block_at(block->next)->previous = block->previous;
  *(block->previous ? &block_at(block->previous)->next
                    : list_for(block->size)) = block->next;
  if (heap.spare == link_to(block))
    heap.spare = 0;
}

static void set_size(struct block *block, uint32_t size, bool is_last) {
  block->size = size;
  block->is_last = is_last;
  if (!is_last)
    block[size].size_before = size;
}

/* Makes `block` take in the next one. Neither is listed. */
static void join(struct block *block) {
  struct block *next = block + block->size;
  set_size(block, block->size + next->size, next->is_last);
  *next = (struct block){0};
}

/* Returns what is left after the first `size` granules. */
static struct block *split(struct block *block, uint32_t size) {
  struct block *rest = block + size;
  set_size(rest, block->size - size, block->is_last);
  set_size(block, size, false);
  return rest;
}

/* If the trusted half refuses, the header has to be made again. */
static bool give_back(struct block *extent) {
  uint32_t size = extent->size;
  bool is_gone =
      __hive_request(HIVE_REQUEST_GIVE_EXTENT, (uintptr_t)extent, 0) == 0;
  if (is_gone)
    heap.size -= size;
  else
    *extent = (struct block){.size = size, .is_last = true};
  return is_gone;
}

static bool is_worth_keeping(const struct block *extent) {
  return !heap.spare && capacity_of(extent) <= LARGEST_SPARE;
}

/* Lists a block that is zero, joined to its free neighbours. */
static void add(struct block *block) {
  if (!block->is_last && is_free(block + block->size)) {
    unlist(block + block->size);
    join(block);
  }
  if (block->size_before && is_free(block - block->size_before)) {
    block -= block->size_before;
    unlist(block);
    join(block);
  }
  if (fills_extent(block) && is_worth_keeping(block))
    heap.spare = link_to(block);
  else if (fills_extent(block) && give_back(block))
    return;
  list(block);
}

/* Frees what lies past `size` granules, which is zero. */
static void trim(struct block *block, uint32_t size) {
  if (block->size >= size + SMALLEST)
    add(split(block, size));
}

static struct block *take_extent(size_t bytes, bool beyond_quota) {
  bytes = __builtin_align_up(bytes, HIVE_CHUNK);
  long address = __hive_request(HIVE_REQUEST_TAKE_EXTENT, bytes, beyond_quota);
  if (address < 0)
    return NULL;
  struct block *block = (struct block *)address;
  set_size(block, bytes / GRANULE, true);
  heap.size += block->size;
  return block;
}

/* Near its quota, an instance gives up what it does not need. */
static struct block *grow(uint32_t size) {
  size_t needed = (size_t)size * GRANULE;
  size_t wanted = (size_t)heap.size * GRANULE / 2;
  if (wanted > MOST_GROWTH)
    wanted = MOST_GROWTH;
  if (wanted < LEAST_GROWTH)
    wanted = LEAST_GROWTH;
  for (; wanted > needed; wanted /= 4) {
    struct block *block = take_extent(wanted, false);
    if (block)
      return block;
  }
  struct block *block = take_extent(needed, false);
  if (block || !heap.spare)
    return block;
  struct block *spare = block_at(heap.spare);
  unlist(spare);
  if (!give_back(spare))
    list(spare);
  return take_extent(needed, false);
}

/* Any block of a later list will do, so only the first list can take long. */
static struct block *find(uint32_t size, unsigned tries) {
  for (uint32_t *head = list_for(size); head < heap.lists + LISTS; head++) {
    unsigned left = tries;
    for (uint32_t link = *head; link && left--; link = block_at(link)->next)
      if (block_at(link)->size >= size) {
        unlist(block_at(link));
        return block_at(link);
      }
  }
  return NULL;
}

static uint32_t granules_for(size_t size) {
  return size ? (size - 1) / GRANULE + 2 : SMALLEST;
}

struct block *hive_block_take(size_t size, size_t alignment,
                              bool beyond_quota) {
  if (alignment < GRANULE)
    alignment = GRANULE;
  if (size > LARGEST_BLOCK || alignment > LARGEST_BLOCK / 2)
    return NULL;
  uint32_t wanted = granules_for(size);
  uint32_t padded =
      wanted + (alignment > GRANULE ? alignment / GRANULE + SMALLEST : 0);
  lock_heap();
  struct block *block = find(padded, TRIES);
  if (!block && !(block = grow(padded)))
    block = find(padded, UINT32_MAX);
  if (!block && beyond_quota)
    block = take_extent((size_t)padded * GRANULE, true);
  if (block && !__builtin_is_aligned(block + 1, alignment)) {
    struct block *front = block;
    block = split(front, __builtin_align_up(front + 1 + SMALLEST, alignment) -
                             1 - front);
    list(front);
  }
  if (block) {
    block->seal = seal_of(block);
    trim(block, wanted);
  }
  hive_unlock(&heap.lock);
  return block;
}

/* A free block may have become a part of the one before it. */
__attribute__((cold, noinline)) static _Noreturn void
report(const struct block *block) {
  for (const uint32_t *head = heap.lists; head < heap.lists + LISTS; head++)
    for (uint32_t link = *head; link; link = block_at(link)->next)
      if (link_to(block) - link < block_at(link)->size)
        hive_trap(HIVE_TRAP_DOUBLE_FREE, block + 1);
  hive_trap(HIVE_TRAP_INVALID_FREE, block + 1);
}

void hive_block_check(const struct block *block) {
  if ((uintptr_t)block % GRANULE)
    hive_trap(HIVE_TRAP_INVALID_FREE, block + 1);
  if (block->seal != seal_of(block))
    report(block);
}

void hive_block_release(struct block *block) {
  lock_heap();
  hive_block_check(block);
  /* The trusted half wipes a large extent without touching its pages. */
  if (!fills_extent(block) || is_worth_keeping(block) || !give_back(block)) {
    memset(block + 1, 0, capacity_of(block));
    block->seal = 0;
    add(block);
  }
  hive_unlock(&heap.lock);
}

bool hive_block_resize(struct block *block, size_t size) {
  if (size > LARGEST_BLOCK)
    return false;
  uint32_t wanted = granules_for(size);
  lock_heap();
  hive_block_check(block);
  struct block *next = block + block->size;
  if (wanted <= block->size) {
    memset((char *)(block + 1) + size, 0, capacity_of(block) - size);
  } else if (!block->is_last && is_free(next) &&
             wanted <= block->size + next->size) {
    unlist(next);
    join(block);
  }
  bool fits = wanted <= block->size;
  if (fits)
    trim(block, wanted);
  hive_unlock(&heap.lock);
  return fits;
}
