/* The life of an instance, and of its heap. */
#include "instances.h"
#include "template.h"

#include <sys/mman.h>

/* Handles stay positive, as a request's results have to. */
#define LAST_GENERATION (INT32_MAX - 1)
#define ONE_GENERATION (1UL << HIVE_GENERATION_SHIFT)

long hive_open_family(unsigned party) {
  uintptr_t start = hive_heap_start(party);
  size_t page = hive_state->page_size;
  uintptr_t sign = (start + HIVE_FORK_SIGN) & -page;
  long error = hive_state->memory->map(start, page, hive_keeper_of(party));
  if (error ||
      (error = hive_state->memory->map(sign, page, hive_keeper_of(party))))
    return error;
  hive_advise(sign, page, MADV_WIPEONFORK);
  hive_notice_fork(party);
  struct hive_family *family = hive_family(party);
  family->process = hive_syscall(SYS_getpid, 0, 0, 0, 0, 0);
  family->origin =
      hive_template_variables(party).start & -hive_template_alignment(party);
  hive_start_labels(party);
  if (hive_domain(party)->flags != HIVE_DOMAIN_SANDBOX)
    return 0;
  long only = hive_create_instance(party);
  family->only = only;
  return only < 0 ? only : 0;
}

struct hive_range hive_load_variables(unsigned party,
                                      const struct hive_instance *instance,
                                      unsigned label) {
  struct hive_range part = hive_template_variables(party);
  uintptr_t shift = hive_pool_address(party, instance->variables) -
                    hive_family(party)->origin;
  uintptr_t copy = hive_labelled(part.start + shift, label);
  size_t size = hive_round_up(part.end - part.start, sizeof(uint64_t));
  hive_copy(copy, part.start, size);
  hive_adjust_pointers(party, part, copy, shift);
  return (struct hive_range){copy, copy + size};
}

static bool copy_variables(unsigned party, uint32_t index) {
  struct hive_instance *instance = hive_instance_at(party, index);
  struct hive_range part = hive_template_variables(party);
  size_t alignment = hive_template_alignment(party);
  size_t slack = alignment > HIVE_CHUNK ? alignment - HIVE_CHUNK : 0;
  uintptr_t origin = part.start & -alignment;
  size_t size = hive_round_up(part.end - origin + slack, HIVE_CHUNK);
  uint32_t node = hive_take_extent(party, index, size ? size : HIVE_CHUNK);
  if (!node)
    return false;

  uintptr_t start = hive_pool_address(party, hive_node_at(party, node)->start);
  unsigned label = hive_first_label(party, index);
  hive_label(party, start, size, label);
  start = hive_round_up(start, alignment);
  instance->variables = (start - hive_pool_start(party)) >> HIVE_GRANULE_BITS;
  hive_load_variables(party, instance, label);
  return true;
}

static void free_record(unsigned party, uint32_t index) {
  struct hive_table *table = &hive_family(party)->instances;
  hive_instance_at(party, index)->extents = table->free;
  __atomic_store_n(&table->free, index, __ATOMIC_RELEASE);
}

long hive_create_instance(unsigned party) {
  uint32_t index = hive_take_record(party);
  if (!index)
    return -ENOMEM;
  struct hive_instance *instance = hive_instance_at(party, index);
  instance->extents = 0;
  instance->quota = instance->usage = 0;
  long before = hive_visit_group(hive_group_of(party, index));
  bool is_made = before >= 0 && copy_variables(party, index);
  if (before >= 0)
    hive_visit_group(before);
  if (!is_made) {
    free_record(party, index);
    return -ENOMEM;
  }
  hive_family(party)->live++;
  uint64_t state =
      __atomic_add_fetch(&instance->state, ONE_GENERATION, __ATOMIC_RELEASE);
  return (long)hive_handle(state >> HIVE_GENERATION_SHIFT, party, index);
}

long hive_destroy_instance(unsigned party, uint32_t index) {
  struct hive_family *family = hive_family(party);
  struct hive_instance *instance = hive_instance_at(party, index);
  uint64_t idle = instance->state & -ONE_GENERATION;
  if (!__atomic_compare_exchange_n(&instance->state, &idle,
                                   idle + ONE_GENERATION, false,
                                   __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
    return -EBUSY;

  /* Its label is free only once no memory has it. */
  hive_lock_labels(party);
  long before = hive_visit_group(hive_group_of(party, index));
  while (instance->extents)
    hive_free_extent(party, index, &instance->extents);
  hive_visit_group(before);
  hive_forget_label(party, index);
  family->hot -= instance->is_hot;
  instance->is_hot = false;
  hive_unlock_labels(party);

  hive_drop_rights(party, instance);
  family->live--;
  if (instance->state >> HIVE_GENERATION_SHIFT < LAST_GENERATION)
    free_record(party, index);
  return 0;
}

uintptr_t hive_find_in_template(uintptr_t address, unsigned party) {
  if (!hive_has_instances(party))
    return 0;
  const struct hive_family *family = hive_family(party);
  for (uint32_t index = 1; index <= family->instances.count; index++) {
    const struct hive_instance *instance = hive_instance_at(party, index);
    uintptr_t place = address - hive_pool_address(party, instance->variables) +
                      family->origin;
    if (instance->state & ONE_GENERATION &&
        hive_in_range(hive_template_variables(party), place))
      return place;
  }
  return 0;
}

long hive_grow_heap(struct hive_post *post, size_t size, bool beyond_quota) {
  unsigned party = hive_post_party(post);
  struct hive_instance *instance = hive_instance_at(party, post->running);
  if (!size || size % HIVE_CHUNK)
    return -EINVAL;
  if (instance->quota && !beyond_quota &&
      (size > instance->quota || instance->usage > instance->quota - size))
    return -ENOMEM;
  uint32_t node = hive_take_extent(party, post->running, size);
  if (!node)
    return -ENOMEM;
  struct hive_node *extent = hive_node_at(party, node);
  uintptr_t address = hive_pool_address(party, extent->start);
  extent->is_heap = true;
  instance->usage += size;
  hive_label(party, address, size, post->label);
  return (long)address;
}

/* Another thread in the instance may be between a guard and its access, so the
 * extent then has to stay. Its contents are undefined if it does. */
long hive_shrink_heap(struct hive_post *post, uintptr_t address) {
  unsigned party = hive_post_party(post);
  struct hive_instance *instance = hive_instance_at(party, post->running);
  uint32_t *link = &instance->extents;
  struct hive_node *extent;
  while (*link && (extent = hive_node_at(party, *link),
                   hive_pool_address(party, extent->start) != address))
    link = &extent->next;
  if (!*link || !extent->is_heap)
    return -EINVAL;
  if (hive_users(instance) > 1)
    return -EBUSY;

  size_t size = hive_bytes(extent->size);
  hive_lock_labels(party);
  hive_label(party, address, size, HIVE_NOBODY);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  bool is_shared = hive_users(instance) > 1;
  if (is_shared) {
    hive_label(party, address, size, post->label);
  } else {
    instance->usage -= size;
    hive_free_extent(party, post->running, link);
  }
  hive_unlock_labels(party);
  return is_shared ? -EBUSY : 0;
}
