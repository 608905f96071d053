// UNSUPPORTED: as-instances
// RUN: %build_domain && %run_test

#include "check.h"

#include <hive.h>
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>

static int holds(const volatile unsigned char *block, size_t size, int value) {
  for (size_t i = 0; i < size; i += 1 + i / 64)
    if (block[i] != value)
      return 0;
  return !size || block[size - 1] == value;
}

static void sizes(void) {
  for (size_t size = 0; size < 200000; size += 1 + size / 40) {
    unsigned char *block = malloc(size);
    size_t room = malloc_usable_size(block);
    assert((uintptr_t)block % 16 == 0 && room >= size);
    assert(size > 32768 || room <= size + size / 8 + (size > 2048 ? 64 : 16));
    memset(block, 0xff, room);
    free(block);
    assert(holds(block, room, 0));
  }
}

static void alignments(void) {
  for (size_t alignment = 8; alignment <= 1 << 21; alignment *= 2) {
    void *blocks[3];
    for (int i = 0; i < 3; i++) {
      assert(posix_memalign(&blocks[i], alignment, 100 + 4500 * i) == 0);
      assert((uintptr_t)blocks[i] % alignment == 0);
    }
    for (int i = 0; i < 3; i++)
      free(blocks[i]);
  }
}

static void refusals(void) {
  assert(!aligned_alloc(48, 16) && errno == EINVAL);
  assert(!malloc(SIZE_MAX) && errno == ENOMEM);
  assert(!calloc(SIZE_MAX / 2, 4) && !aligned_alloc((size_t)1 << 63, 1));
  char *block = memset(malloc(100000), 1, 100000);
  assert(!realloc(block, SIZE_MAX) && holds((void *)block, 100000, 1));
  free(block);
  free(NULL);
}

// Blocks that overlapped, or came back dirty, would spoil each other's bytes.
static void churn(void) {
  enum { SLOTS = 250 };
  static unsigned char *blocks[SLOTS];
  static size_t sizes[SLOTS];
  unsigned seed = 1;
  for (int round = 0; round < 6000; round++) {
    int slot = rand_r(&seed) % SLOTS, bits = rand_r(&seed) % 19;
    size_t size = rand_r(&seed) % (round % 200 ? 1 << bits : 5 << 20);
    assert(holds(blocks[slot], sizes[slot], slot + 1));
    if (rand_r(&seed) % 2) {
      free(blocks[slot]);
      blocks[slot] = calloc(size, 1);
      assert(holds(blocks[slot], size, 0));
    } else {
      blocks[slot] = realloc(blocks[slot], size);
      size_t kept = size < sizes[slot] ? size : sizes[slot];
      assert(holds(blocks[slot], kept, slot + 1));
    }
    memset(blocks[slot], slot + 1, sizes[slot] = size);
  }
}

// Emptied slabs serve other sizes.
static void reuse(void) {
  enum { COUNT = 20000 };
  static void *blocks[COUNT];
  uintptr_t highest = 0;
  for (int i = 0; i < COUNT; i++)
    if ((uintptr_t)(blocks[i] = malloc(64)) > highest)
      highest = (uintptr_t)blocks[i];
  for (int i = 0; i < COUNT; i++)
    free(blocks[i]);
  assert((uintptr_t)malloc(COUNT * 32) < highest);
}

// free wipes a block to its edges, and no further.
static void neighbours(void) {
  for (size_t size = 16; size <= 512; size += 16) {
    unsigned char *blocks[9];
    for (int i = 0; i < 9; i++)
      blocks[i] = memset(malloc(size), 0xff, size);
    for (int i = 0; i < 9; i++) {
      free(blocks[i * 4 % 9]);
      for (int j = 0; j < 9; j++)
        assert(holds(blocks[j * 4 % 9], size, j <= i ? 0 : 0xff));
    }
  }
}

// Nothing that the allocator follows lies in or between blocks.
static void scribbled(void) {
  enum { COUNT = 200, SIZE = 80 };
  static char *blocks[COUNT];
  char *kept = malloc(SIZE);
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < COUNT; i++) {
      blocks[i] = malloc(SIZE);
      assert(labs(blocks[i] - kept) < 1 << 30);
      for (int j = 0; j < i; j++)
        assert(labs(blocks[i] - blocks[j]) >= SIZE);
    }
    for (int i = 0; i < COUNT; i++)
      free(blocks[i]);
    for (int i = 0; i < COUNT; i++)
      memset(blocks[i], 'A', SIZE);
  }
}

HIVE_HOST static int is_mapped(void *block, size_t size) {
  return msync(block, size, MS_ASYNC) == 0;
}

// Free memory goes back to the system, and what is kept follows the demand.
static void returned(void) {
  enum { COUNT = 40, SIZE = 1 << 20 };
  char *blocks[COUNT];
  for (int i = 0; i < COUNT; i++)
    blocks[i] = malloc(SIZE);
  for (int i = COUNT; i--;)
    free(blocks[i]);
  int mapped = 0;
  for (int i = 0; i < COUNT; i++)
    mapped += is_mapped(blocks[i], SIZE);
  assert(mapped > 0 && mapped <= 16);
  char *block = malloc(SIZE);
  free(block);
  assert(is_mapped(block, SIZE));
}

// The host's blocks stay the host's.
static void foreign(void) {
  char *path = realloc(realpath("/", NULL), 5000);
  assert(malloc_usable_size(path) >= 5000);
  assert_text(path, "/");
  free(path);
}

void test(const char *argument) {
  reuse();
  returned();
  sizes();
  alignments();
  refusals();
  churn();
  neighbours();
  foreign();
  scribbled();
}
