/* A family's memory: its two tables, and the *extents* that instances own.
 *
 * An extent is cut with room for the largest of its size class, and a free one
 * waits for another of that class. Small ones share pages, which stay mapped. A
 * large one has pages of its own, in the pool's second half, only while in use.
 * Each group of instances has its own pages, and so its own *shelf* of both.
 */
#include "instances.h"

#define TABLE_STEP 0x10000
#define POOL_STEP 0x40000
#define LARGEST_SMALL 0x40000
#define HALF_POOL (1UL << (HIVE_POOL_BITS - 1))

static long map(unsigned party, uintptr_t address, size_t size) {
  return hive_state->memory->map(hive_unlabelled(address), size,
                                 hive_keeper_of(party));
}

static long map_in_pool(unsigned party, uint32_t group, uintptr_t address,
                        size_t size) {
  long error = map(party, address, size);
  if (!error && ((error = hive_prepare_labels(party, address, size)) ||
                 (error = hive_give_to_group(group, address, size))))
    hive_state->memory->unmap(address, size);
  return error;
}

static uint32_t append(unsigned party, struct hive_table *table,
                       uintptr_t offset, size_t size, unsigned bits) {
  uint32_t index = table->count + 1;
  size_t mapped = table->mapped;
  if (index >> bits || mapped > size << bits)
    return 0;
  if ((index + 1) * size > mapped) {
    if (map(party, hive_heap_start(party) + offset + mapped, TABLE_STEP))
      return 0;
    table->mapped = mapped + TABLE_STEP;
  }
  __atomic_store_n(&table->count, index, __ATOMIC_RELEASE);
  return index;
}

uint32_t hive_take_record(unsigned party) {
  struct hive_table *table = &hive_family(party)->instances;
  uint32_t index = hive_handle_index(table->free);
  if (!index)
    return append(party, table, HIVE_INSTANCE_TABLE,
                  sizeof(struct hive_instance), HIVE_INDEX_BITS);
  table->free = hive_instance_at(party, index)->extents;
  return index;
}

static uint32_t pop_node(unsigned party, uint32_t *list) {
  uint32_t node = *list;
  if (node)
    __atomic_store_n(list, hive_node_at(party, node)->next, __ATOMIC_SEQ_CST);
  return node;
}

void hive_push_node(unsigned party, uint32_t *list, uint32_t node) {
  __atomic_store_n(&hive_node_at(party, node)->next, *list, __ATOMIC_RELEASE);
  __atomic_store_n(list, node, __ATOMIC_RELEASE);
}

uint32_t hive_take_node(unsigned party) {
  struct hive_table *table = &hive_family(party)->nodes;
  uint32_t node = pop_node(party, &table->free);
  return node ? node
              : append(party, table, HIVE_NODE_TABLE, sizeof(struct hive_node),
                       HIVE_NODE_BITS);
}

void hive_free_node(unsigned party, uint32_t node) {
  hive_push_node(party, &hive_family(party)->nodes.free, node);
}

/* Classes go up by a chunk as far as eight, and then by four steps a doubling.
 * Returns the room that an extent of `size` takes. */
static size_t room_for(size_t size, unsigned *class) {
  size_t chunks = (size + HIVE_GAP) / HIVE_CHUNK;
  unsigned shift = chunks > 8 ? 61 - __builtin_clzl(chunks - 1) : 0;
  size_t steps = hive_round_up(chunks, 1UL << shift) >> shift;
  *class = (4 * shift + steps) % HIVE_EXTENT_CLASSES;
  return (steps << shift) * HIVE_CHUNK;
}

static size_t pages_for(size_t size) {
  return hive_round_up(size + HIVE_GAP, hive_state->page_size);
}

static struct hive_shelf *shelf_of(unsigned party, uint32_t group) {
  return group
             ? (struct hive_shelf *)hive_family_part(party, HIVE_SHELF_TABLE) +
                   group
             : &hive_family(party)->first_shelf;
}

static bool make_shelf(unsigned party, uint32_t group) {
  struct hive_table *table = &hive_family(party)->shelves;
  while (table->count < group)
    if (!append(party, table, HIVE_SHELF_TABLE, sizeof(struct hive_shelf),
                HIVE_SHELF_BITS))
      return false;
  return true;
}

/* Both return where it starts, in granules, or 0. No extent starts the pool. */
static uint32_t cut_small(unsigned party, uint32_t group, size_t room) {
  struct hive_family *family = hive_family(party);
  struct hive_shelf *shelf = shelf_of(party, group);
  size_t start = hive_bytes(shelf->next), end = hive_bytes(shelf->end);
  if (start + room > end) {
    size_t mapped = hive_bytes(family->small_end);
    if (end != mapped || !mapped)
      start = mapped ? mapped : HIVE_CHUNK;
    end = hive_round_up(start + room, POOL_STEP);
    if (end <= mapped || end >= HALF_POOL ||
        map_in_pool(party, group, hive_pool_start(party) + mapped,
                    end - mapped))
      return 0;
    family->small_end = shelf->end = end >> HIVE_GRANULE_BITS;
  }
  shelf->next = (start + room) >> HIVE_GRANULE_BITS;
  return start >> HIVE_GRANULE_BITS;
}

static uint32_t cut_large(unsigned party, size_t room) {
  size_t start = hive_bytes(hive_family(party)->large_end);
  if (start + room >= HALF_POOL)
    return 0;
  hive_family(party)->large_end = (start + room) >> HIVE_GRANULE_BITS;
  return (start + HALF_POOL) >> HIVE_GRANULE_BITS;
}

uint32_t hive_take_extent(unsigned party, uint32_t index, size_t size) {
  uint32_t group = hive_group_of(party, index);
  if (size >= HALF_POOL || !make_shelf(party, group))
    return 0;
  unsigned class;
  size_t room = room_for(size, &class);
  bool is_large = room > LARGEST_SMALL;
  uint32_t *free = &shelf_of(party, group)->free_extents[class];
  uint32_t node = pop_node(party, free);
  if (!node && (node = hive_take_node(party)) &&
      !(hive_node_at(party, node)->start =
            is_large ? cut_large(party, room)
                     : cut_small(party, group, room))) {
    hive_free_node(party, node);
    return 0;
  }
  if (!node)
    return 0;

  struct hive_node *extent = hive_node_at(party, node);
  if (is_large &&
      map_in_pool(party, group, hive_pool_address(party, extent->start),
                  pages_for(size))) {
    hive_push_node(party, free, node);
    return 0;
  }
  extent->size = size >> HIVE_GRANULE_BITS;
  extent->is_heap = extent->is_parked = false;
  hive_push_node(party, &hive_instance_at(party, index)->extents, node);
  return node;
}

void hive_free_extent(unsigned party, uint32_t index, uint32_t *link) {
  struct hive_shelf *shelf = shelf_of(party, hive_group_of(party, index));
  const struct hive_node *extent = hive_node_at(party, *link);
  uintptr_t address = hive_pool_address(party, extent->start) & -HIVE_CHUNK;
  size_t size = hive_bytes(extent->size) & -HIVE_CHUNK;
  unsigned class;
  bool is_large = room_for(size, &class) > LARGEST_SMALL;
  if (is_large)
    hive_label(party, address, size, HIVE_NOBODY);
  else
    hive_wipe(party, address, size);
  uint32_t node = pop_node(party, link);
  /* Pages that cannot be unmapped are lost, since they could not be mapped. */
  if (!is_large || !hive_state->memory->unmap(address, pages_for(size)))
    hive_push_node(party, &shelf->free_extents[class], node);
}
