/* Instances under MTE. A label is a tag, and memory that is nobody's has the
 * trusted half's. tag_cache.c decides which instances have tags. */
#ifndef HIVE_MTE_INSTANCE_LABELS_H
#define HIVE_MTE_INSTANCE_LABELS_H

#include "tag_cache.h"
#include "tags.h"

uintptr_t hive_lobby_room(struct hive_post *post, uintptr_t message,
                          size_t size);

/* Until it is first tagged, the host can write a stack. */
static inline void hive_label(unsigned party, uintptr_t address, size_t size,
                              unsigned label) {
  hive_set_tags_and_zero(hive_labelled(address, label), size);
}

static inline void hive_wipe(unsigned party, uintptr_t address, size_t size) {
  hive_label(party, address, size, HIVE_NOBODY);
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
