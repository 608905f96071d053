/* Puts an instance back as it was created, and keeps its handle, rights and
 * quota: after a fault, and after each call of a transient domain's. */
#include "calls.h"
#include "runtime/core/recovery/recovery.h"
#include "template.h"

/* The variables' extent is the first that it took, and so the list's last. */
static bool has_heap(unsigned party, const struct hive_instance *instance) {
  return hive_node_at(party, instance->extents)->next;
}

static void free_heap(unsigned party, uint32_t index) {
  struct hive_instance *instance = hive_instance_at(party, index);
  while (has_heap(party, instance))
    hive_free_extent(party, index, &instance->extents);
  instance->usage = 0;
}

/* An overflow may have reached the rest of the extent too. */
static void reload_variables(unsigned party, uint32_t index, unsigned label) {
  const struct hive_instance *instance = hive_instance_at(party, index);
  const struct hive_node *extent = hive_node_at(party, instance->extents);
  uintptr_t start =
      hive_labelled(hive_pool_address(party, extent->start), label);
  uintptr_t end = start + hive_bytes(extent->size) + HIVE_GAP;
  struct hive_range loaded = hive_load_variables(party, instance, label);
  hive_zero(start, loaded.start - start);
  hive_zero(loaded.end, end - loaded.end);
}

long hive_empty_heap(struct hive_post *post) {
  unsigned party = hive_post_party(post);
  if (!(post->flags & HIVE_DOMAIN_TRANSIENT) ||
      hive_users(hive_instance_at(party, post->running)) != 1)
    return -EPERM;
  hive_lock_labels(party);
  free_heap(party, post->running);
  hive_unlock_labels(party);
  return 0;
}

void hive_renew(struct hive_post *post) {
  unsigned party = hive_post_party(post);
  if (has_heap(party, hive_instance_at(party, post->running)) &&
      __hive_request(HIVE_REQUEST_EMPTY_HEAP, 0, 0))
    hive_trap(HIVE_TRAP_BAD_RETURN, NULL);
  reload_variables(party, post->running, post->label);
  post->is_dirty = false;
}

void hive_discard_instance(unsigned party, uint32_t index) {
  struct hive_instance *instance = hive_instance_at(party, index);
  if (!(__atomic_fetch_or(&instance->state, HIVE_DYING, __ATOMIC_SEQ_CST) &
        HIVE_DYING))
    __atomic_store_n(&instance->life, hive_next_life(instance->life),
                     __ATOMIC_SEQ_CST);
}

static uint32_t count_calls(const struct hive_post *post, uint32_t index) {
  uint32_t count = 0;
  for (uint32_t i =
           __atomic_load_n(&post->depth, __ATOMIC_RELAXED) % HIVE_MAX_CALLS;
       i--;)
    count +=
        __atomic_load_n(&post->calls[i].instance, __ATOMIC_RELAXED) == index;
  return count;
}

bool hive_lingers_in_instance(unsigned party, uint32_t index, uint32_t life) {
  const struct hive_instance *instance = hive_instance_at(party, index);
  if (life == instance->life || !hive_users(instance))
    return false;
  for (size_t number = 1; number <= hive_state->thread_count; number++) {
    if (!hive_has_post(hive_thread_at(number), party))
      continue;
    const struct hive_post *post = hive_post(hive_thread_at(number), party);
    for (uint32_t i = post->depth % HIVE_MAX_CALLS; i--;)
      if (post->calls[i].instance == index && post->calls[i].life == life)
        return true;
  }
  return false;
}

/* Returns 0 once every user is a call that will find itself dead before it runs
 * again, and otherwise as HIVE_REQUEST_FINISH_RESET does. */
static long await_users(unsigned party, uint32_t index) {
  uint32_t users = hive_users(hive_instance_at(party, index)), paused = 0;
  for (size_t number = 1; users && number <= hive_state->thread_count;
       number++) {
    if (!hive_has_post(hive_thread_at(number), party))
      continue;
    const struct hive_post *post = hive_post(hive_thread_at(number), party);
    bool is_switching = __atomic_load_n(&post->is_switching, __ATOMIC_SEQ_CST);
    uint32_t calls = count_calls(post, index);
    if (calls && __atomic_load_n(&post->running, __ATOMIC_SEQ_CST) == index)
      return hive_must_stop(post->kernel_id);
    if (!is_switching)
      paused += calls;
  }
  if (paused != users)
    return -EAGAIN;
  return users ? hive_await_kernel(hive_handle_of(party, index)) : 0;
}

long hive_finish_instance_reset(unsigned party, uint32_t index) {
  struct hive_instance *instance = hive_instance_at(party, index);
  if (!(instance->state & HIVE_DYING))
    return instance->life % HIVE_LIVES;
  long obstacle = await_users(party, index);
  if (obstacle)
    return obstacle;

  hive_lock_labels(party);
  long before = hive_visit_group(hive_group_of(party, index));
  free_heap(party, index);
  reload_variables(
      party, index,
      hive_label_of(party, hive_pool_address(party, instance->variables)));
  hive_visit_group(before);
  hive_unlock_labels(party);
  __atomic_and_fetch(&instance->state, ~HIVE_DYING, __ATOMIC_RELEASE);
  return instance->life % HIVE_LIVES;
}
