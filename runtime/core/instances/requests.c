/* Who may ask what about instances. Every argument is hostile. */
#include "instances.h"

enum { INSTANCES, HITS, MISSES, PREEMPTIONS, TAGS };

/* Whether the program manages the domain's instances. */
static bool is_open_family(uintptr_t party) {
  return hive_has_flag(party, HIVE_DOMAIN_INSTANCES);
}

static long count(unsigned party, uintptr_t which) {
  const struct hive_family *family = hive_family(party);
  uint64_t hits = family->hits, misses = family->misses;
  for (size_t number = 1; number <= hive_state->thread_count; number++)
    if (hive_has_post(hive_thread_at(number), party)) {
      hits += hive_post(hive_thread_at(number), party)->hits;
      misses += hive_post(hive_thread_at(number), party)->misses;
    }
  const uint64_t counters[] = {[INSTANCES] = family->live,
                               [HITS] = hits,
                               [MISSES] = misses,
                               [PREEMPTIONS] = family->preemptions,
                               [TAGS] = hive_shared_labels(party)};
  return which <= TAGS ? (long)counters[which] : -EINVAL;
}

static long set_hot(unsigned party, struct hive_instance *instance, bool hot) {
  struct hive_family *family = hive_family(party);
  unsigned labels = hive_shared_labels(party);
  if (hot && !instance->is_hot && labels && family->hot + 1 >= labels)
    return -ENOSPC;
  hive_lock_labels(party);
  family->hot += hot - instance->is_hot;
  instance->is_hot = hot;
  hive_unlock_labels(party);
  return 0;
}

long hive_check_handle(uint64_t handle) {
  unsigned party = hive_handle_party(handle);
  uint32_t index = hive_handle_index(handle),
           generation = handle >> HIVE_GENERATION_SHIFT;
  if (!hive_has_instances(party) || !index ||
      index > hive_family(party)->instances.count || generation % 2 == 0)
    return -EINVAL;
  uint32_t now = hive_instance_at(party, index)->state >> HIVE_GENERATION_SHIFT;
  if (generation == now)
    return 0;
  return generation < now ? -ESTALE : -EINVAL;
}

static long serve_handle(long request, uint64_t handle, uintptr_t argument,
                         uint64_t thread) {
  unsigned party = hive_handle_party(handle);
  long error = is_open_family(party) ? hive_check_handle(handle) : -EINVAL;
  if (error)
    return error;
  struct hive_instance *instance =
      hive_instance_at(party, hive_handle_index(handle));
  if (request == HIVE_REQUEST_MAY_ENTER)
    return hive_may_enter(party, instance, thread) ? instance->owner != 0
                                                   : -EPERM;
  if (request >= HIVE_REQUEST_OWN)
    return hive_change_rights(request, party, instance, thread, argument);
  if (!hive_may_manage(party, instance, thread))
    return -EPERM;

  switch (request) {
  case HIVE_REQUEST_USAGE:
    return (long)instance->usage;
  case HIVE_REQUEST_DESTROY:
    return hive_destroy_instance(party, hive_handle_index(handle));
  case HIVE_REQUEST_SET_QUOTA:
    instance->quota = argument;
    return 0;
  default:
    return set_hot(party, instance, argument);
  }
}

static long serve_instance(long request, uintptr_t a, uintptr_t b,
                           const struct hive_thread *thread, unsigned party) {
  if (!thread || !hive_has_post(thread, party))
    return -EPERM;
  struct hive_post *post = hive_post(thread, party);
  if (request == HIVE_REQUEST_EXTEND_POST)
    return hive_extend_post(post);
  if (!post->running)
    return -EPERM;
  if (request == HIVE_REQUEST_EMPTY_HEAP)
    return hive_empty_heap(post);
  return request == HIVE_REQUEST_TAKE_EXTENT ? hive_grow_heap(post, a, b)
                                             : hive_shrink_heap(post, a);
}

long hive_serve_instances(long request, uintptr_t a, uintptr_t b,
                          unsigned caller) {
  const struct hive_thread *thread = hive_active_thread();
  if (request < HIVE_REQUEST_SETTLE)
    return serve_instance(request, a, b, thread, caller);
  if (request == HIVE_REQUEST_SETTLE) {
    hive_settle_forks(a);
    return 0;
  }
  if (caller != HIVE_HOST_PARTY)
    return -EPERM;

  uint64_t id = thread ? thread->id : 0;
  switch (request) {
  case HIVE_REQUEST_SELF:
    return (long)id;
  case HIVE_REQUEST_NEW_INSTANCE:
    return is_open_family(a) ? hive_create_instance(a) : -EINVAL;
  case HIVE_REQUEST_COUNT:
    return is_open_family(a) ? count(a, b) : -EINVAL;
  default:
    return serve_handle(request, a, b, id);
  }
}
