#include "runtime/domain/slab.h"

#define ONE(class)                                                             \
  [((class) ? CLASS_SIZE((class) - 1) / GRANULE + 1                            \
            : 0)... CLASS_SIZE(class) /                                        \
      GRANULE] = (class)
#define THREE(class) ONE(class), ONE((class) + 1), ONE((class) + 2)
#define NINE(class) THREE(class), THREE((class) + 3), THREE((class) + 6)
const uint8_t hive_classes[] = {NINE(0),  NINE(9),  NINE(18), NINE(27),
                                NINE(36), NINE(45), NINE(54), NINE(63)};

/* A word with the lowest `count` bits set. */
static uint64_t low_bits(size_t count) {
  return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static struct span *add_slab(struct pool *pool, size_t class) {
  struct span *slab = hive_span_take(1, 1);
  if (!slab)
    return NULL;
  slab->state = SPAN_SLAB;
  slab->pool = pool;
  slab->size_class = class;
  slab->block_size = class_size(class);
  slab->reciprocal = UINT32_MAX / slab->block_size + 1;
  slab->capacity = SPAN_SIZE / slab->block_size;
  slab->used = 0;
  /* If every class started at the start of its span, their busiest blocks would
   * compete for one set of the processor's cache, and so would their marks. */
  enum { STAGGER = LINE * GRANULE + LINE };
  slab->cursor = class * STAGGER / slab->block_size % slab->capacity;
  for (size_t first = 0; first < slab->capacity; first += 64)
    slab->vacant[first / 64] = low_bits(slab->capacity - first);
  span_link(&pool->with_room[class], slab);
  return slab;
}

size_t hive_slab_take(struct pool *pool, size_t class, void **blocks,
                      size_t wanted, uint8_t mark) {
  struct span *slab = pool->with_room[class];
  if (!slab && !(slab = add_slab(pool, class)))
    return 0;
  size_t room = slab->capacity - slab->used;
  if (wanted >= room) {
    wanted = room;
    span_unlink(&pool->with_room[class], slab);
  }
  slab->used += wanted;

  char *memory = span_memory(slab);
  size_t size = slab->block_size, number = slab->cursor;
  for (size_t left = wanted; left;) {
    size_t first = __builtin_align_down(number, 64);
    uint64_t found = slab->vacant[first / 64] & UINT64_MAX << number % 64;
    slab->vacant[first / 64] ^= found;
    for (; found && left; found &= found - 1) {
      number = first + __builtin_ctzl(found);
      change_mark(blocks[--left] = memory + number * size, MARK_NONE, mark);
    }
    slab->vacant[first / 64] |= found;
    if (left)
      number = first + 64 < slab->capacity ? first + 64 : 0;
  }
  slab->cursor = number;
  return wanted;
}

void hive_slab_give(struct span *slab, void *block) {
  struct span **list = &slab->pool->with_room[slab->size_class];
  size_t number = block_number(slab, block);
  uint64_t bit = (uint64_t)1 << number % 64;
  if (slab->vacant[number / 64] & bit)
    hive_trap(HIVE_TRAP_DOUBLE_FREE, block);
  slab->vacant[number / 64] |= bit;
  /* Reuse comes before untouched pages. */
  slab->cursor = number;
  if (slab->used-- == slab->capacity) {
    span_link(list, slab);
  } else if (!slab->used) {
    span_unlink(list, slab);
    hive_span_release(slab, SPAN_SLAB);
  }
}
