/* The life of a post. */
#include "calls.h"

static long map_part(struct hive_post *post, uint32_t offset) {
  return hive_state->memory->map(hive_unlabelled((uintptr_t)post) + offset,
                                 hive_state->page_size,
                                 hive_keeper_of(hive_post_party(post)));
}

/* Closing the lane undoes this. */
long hive_open_post(struct hive_thread *thread, unsigned party) {
  if (!hive_has_instances(party))
    return 0;
  struct hive_post *post = hive_post(thread, party);
  long error = map_part(post, 0);
  if (error ||
      (error = hive_prepare_labels(party, hive_in_lane(post, HIVE_DATA_FLOOR),
                                   HIVE_DATA_TOP - HIVE_DATA_FLOOR)))
    return error;
  post->mapped = hive_state->page_size;
  post->lowest = HIVE_INSTANCE_STACK_TOP;
  post->thread = thread->id;
  post->kernel_id = hive_syscall(SYS_gettid, 0, 0, 0, 0, 0);
  post->flags = hive_domain(party)->flags;
  post->own = hive_family(party)->only;
  hive_start_post(post);
  if (!(post->flags & HIVE_DOMAIN_TRANSIENT))
    return 0;
  long own = hive_create_instance(party);
  if (own < 0)
    return own;
  hive_family(party)->live--; /* The counters are of the program's. */
  post->own = own;
  return 0;
}

long hive_extend_post(struct hive_post *post) {
  uint32_t mapped = post->mapped;
  long error = mapped < HIVE_POST_SIZE ? map_part(post, mapped) : -ENOMEM;
  if (!error)
    post->mapped = mapped + hive_state->page_size;
  return error;
}

void hive_close_posts(struct hive_thread *thread) {
  HIVE_EACH_FAMILY(party) {
    if (!hive_has_post(thread, party))
      continue;
    struct hive_post *post = hive_post(thread, party);
    hive_end_calls_below(post, UINT32_MAX);
    if (post->flags & HIVE_DOMAIN_TRANSIENT &&
        hive_check_handle(post->own) == 0 &&
        hive_destroy_instance(party, hive_handle_index(post->own)) == 0)
      hive_family(party)->live++;
    hive_family(party)->hits += post->hits;
    hive_family(party)->misses += post->misses;
    /* A thread that changes a label looks at every post. */
    hive_lock_labels(party);
    thread->open_posts &= ~(1U << party);
    hive_unlock_labels(party);
  }
}

void hive_drop_instance_calls(struct hive_thread *thread, unsigned busy) {
  HIVE_EACH_FAMILY(party) {
    if (hive_has_post(thread, party) && !(busy >> party & 1))
      hive_end_calls_below(hive_post(thread, party),
                           hive_state->gates->next_data_sp(thread, party) %
                               HIVE_DATA_TOP);
  }
}
