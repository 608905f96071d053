/* Instances in a Realm. A *group* of them has one GPT, in which each has a tag
 * of its own for life. Other groups have the same tags, and other pages.
 *
 * Memory that an instance can reach is therefore always in its GPT alone. That
 * goes for the pages of its stack too, and for the lane's context, which follow
 * a thread from group to group.
 */
#ifndef HIVE_CCA_GROUPS_H
#define HIVE_CCA_GROUPS_H

#include "calls.h"
#include "runtime/monitors/mte/lanes.h"
#include "runtime/monitors/mte/tag_cache.h"

/* Has the thread's GPT be the one that a record's contexts are in. */
void hive_return_to_group(const struct hive_thread *thread);

void hive_join_group(const struct hive_post *post, uint32_t group);
void hive_bring_stack(const struct hive_post *post, uint32_t from, uint32_t to);

/* Instances fill a group in the order of their indices. */
static inline uint32_t hive_gpt_of(unsigned party, uint32_t index) {
  return (index - 1) / cache_of(party)->count;
}

static inline unsigned hive_tag_in_group(unsigned party, uint32_t index) {
  const struct tag_cache *cache = cache_of(party);
  return cache->first + (index - 1) % cache->count * cache->stride;
}

static inline unsigned hive_enter_group(struct hive_post *post,
                                        uint32_t index) {
  unsigned party = hive_post_party(post);
  uint32_t group = hive_gpt_of(party, index);
  if (group == hive_current_gpt() &&
      hive_lane_of(post)->context_view == group + 1) {
    post->hits++;
  } else {
    post->misses++;
    hive_join_group(post, group);
  }
  return hive_tag_in_group(party, index);
}

static inline void hive_keep_stack_in_group(const struct hive_post *post,
                                            uint32_t from, uint32_t to) {
  const struct hive_lane *lane = hive_lane_of(post);
  if (lane->stack_view != hive_current_gpt() + 1 || from < lane->stack_from ||
      to > lane->stack_to)
    hive_bring_stack(post, from, to);
}

#endif
