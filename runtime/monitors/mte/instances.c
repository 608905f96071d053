/* Instances under MTE. A label is a tag, and memory that is nobody's has the
 * trusted half's. tag_cache.c decides which instances have tags. */
#include "runtime/core/instances/instances.h"
#include "lanes.h"
#include "tags.h"

#define LOBBY_STEP 1024

long hive_prepare_labels(unsigned party, uintptr_t address, size_t size) {
  return 0;
}

void hive_start_post(struct hive_post *post) {}

/* Until it is first tagged, the host can write a stack. */
void hive_label(unsigned party, uintptr_t address, size_t size,
                unsigned label) {
  hive_set_tags_and_zero(hive_labelled(address, label), size);
}

void hive_wipe(unsigned party, uintptr_t address, size_t size) {
  hive_label(party, address, size, HIVE_NOBODY);
}

unsigned hive_first_label(uint32_t index) { return HIVE_NOBODY; }

void hive_open_context(struct hive_post *post, unsigned label) {
  post->tag = hive_labelled(0, label);
  hive_set_tags(post->tag | hive_in_lane(post, HIVE_LANE_CONTEXT),
                sizeof(struct hive_context));
}

void hive_close_context(struct hive_post *post) {
  post->label = hive_post_party(post);
  hive_open_context(post, post->label);
}

uintptr_t *hive_lobby_pointer(struct hive_post *post) { return &post->data_sp; }

/* Just below the lobby's pointer. A nested call may use that too, since the
 * gate has read the arguments by then and has yet to write the result. */
uintptr_t hive_lobby_room(struct hive_post *post, uintptr_t message,
                          size_t size) {
  unsigned party = hive_post_party(post);
  struct hive_lane *lane =
      hive_lane(hive_thread_at(hive_thread_number((uintptr_t)post)), party);
  uintptr_t room = post->data_sp - size, ready = room & -LOBBY_STEP;
  if (room < lane->data_floor)
    hive_trap(HIVE_TRAP_STACK_OVERFLOW, NULL);
  if (ready < lane->data_ready) {
    hive_label(party, ready, lane->data_ready - ready, party);
    lane->data_ready = ready;
  }
  return room;
}

/* A page that has been wiped has no tags, and the host cannot write those. */
bool hive_has_forked(unsigned party) {
  uintptr_t sign = (uintptr_t)hive_family_part(party, HIVE_FORK_SIGN);
  return hive_with_memory_tag(sign) != sign;
}

void hive_notice_fork(unsigned party) {
  hive_set_tags((uintptr_t)hive_family_part(party, HIVE_FORK_SIGN), HIVE_CHUNK);
}
