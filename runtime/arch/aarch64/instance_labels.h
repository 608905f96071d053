/* Instances on AArch64. A label is a tag, and memory that is nobody's has the
 * trusted half's. Under mte the instances take turns with the tags, and under
 * cca they form groups that each have them all. */
#ifndef HIVE_AARCH64_INSTANCE_LABELS_H
#define HIVE_AARCH64_INSTANCE_LABELS_H

#include "runtime/monitors/cca/groups.h"
#include "runtime/monitors/mte/tag_cache.h"
#include "runtime/monitors/mte/tags.h"

uintptr_t hive_lobby_room(struct hive_post *post, uintptr_t message,
                          size_t size);

/* Until it is first tagged, the host can write a stack. */
static inline void hive_label(unsigned party, uintptr_t address, size_t size,
                              unsigned label) {
  hive_set_tags_and_zero(hive_labelled(address, label), size);
}

static inline unsigned hive_label_of(unsigned party, uintptr_t address) {
  return hive_with_memory_tag(address) >> HIVE_LABEL_SHIFT;
}

static inline void hive_wipe(unsigned party, uintptr_t address, size_t size) {
  hive_label(party, address, size, HIVE_NOBODY);
}

static inline unsigned hive_hold_label(struct hive_post *post, uint32_t index) {
  return hive_in_realm() ? hive_enter_group(post, index)
                         : hive_pin_tag(post, index);
}

static inline void hive_release_label(struct hive_post *post, uint32_t index) {
  if (!hive_in_realm())
    hive_unpin_tag(post, index);
}

static inline void hive_lock_labels(unsigned party) {
  if (!hive_in_realm())
    hive_lock_cache(party);
}

static inline void hive_unlock_labels(unsigned party) {
  if (!hive_in_realm())
    hive_unlock_cache(party);
}

static inline uint32_t hive_group_of(unsigned party, uint32_t index) {
  return hive_in_realm() ? hive_gpt_of(party, index) : 0;
}

static inline long hive_visit_group(uint32_t group) {
  uint32_t before = hive_in_realm() ? hive_current_gpt() : 0;
  long error = group == before ? 0 : hive_switch_gpt(group);
  return error ? error : before;
}

static inline long hive_give_to_group(uint32_t group, uintptr_t address,
                                      size_t size) {
  return hive_in_realm() ? hive_move_pages(address, size, group) : 0;
}

static inline void hive_claim_stack(const struct hive_post *post, uint32_t from,
                                    uint32_t to) {
  if (hive_in_realm())
    hive_keep_stack_in_group(post, from, to);
}

static inline void hive_open_context(struct hive_post *post, unsigned label) {
  post->tag = hive_labelled(0, label);
  hive_set_tags(post->tag | hive_in_lane(post, HIVE_LANE_CONTEXT),
                sizeof(struct hive_context));
}

static inline void hive_close_context(struct hive_post *post) {
  hive_open_context(post, hive_post_party(post));
}

static inline uintptr_t *hive_lobby_pointer(struct hive_post *post) {
  return &post->data_sp;
}

/* A page that has been wiped has no tags, and the host cannot write those. */
static inline bool hive_has_forked(unsigned party) {
  uintptr_t sign = (uintptr_t)hive_family_part(party, HIVE_FORK_SIGN);
  return hive_with_memory_tag(sign) != sign;
}

#endif
