/* What instances need under both AArch64 monitors, beside instance_labels.h. */
#include "runtime/core/instances/instances.h"

#define LOBBY_STEP 1024

long hive_prepare_labels(unsigned party, uintptr_t address, size_t size) {
  return 0;
}

void hive_start_post(struct hive_post *post) {}

/* The tags that no domain has are dealt out among the families. */
void hive_start_labels(unsigned party) {
  struct tag_cache *cache = cache_of(party);
  cache->first = __hive_image.domain_count + 1;
  HIVE_EACH_FAMILY(other) {
    cache->stride++;
    cache->first += other < party;
  }
  for (unsigned tag = cache->first; tag <= HIVE_MAX_DOMAINS;
       tag += cache->stride) {
    cache->tags |= 1U << tag;
    cache->count++;
  }
}

unsigned hive_shared_labels(unsigned party) {
  return hive_in_realm() ? 0 : cache_of(party)->count;
}

unsigned hive_first_label(unsigned party, uint32_t index) {
  return hive_in_realm() ? hive_tag_in_group(party, index) : HIVE_NOBODY;
}

/* Just below the lobby's pointer. A nested call may use that too, since the
 * gate has read the arguments by then and has yet to write the result. */
uintptr_t hive_lobby_room(struct hive_post *post, uintptr_t message,
                          size_t size) {
  unsigned party = hive_post_party(post);
  struct hive_lane *lane = hive_lane_of(post);
  uintptr_t room = post->data_sp - size, ready = room & -LOBBY_STEP;
  if (room < lane->data_floor)
    hive_trap(HIVE_TRAP_STACK_OVERFLOW, NULL);
  if (ready < lane->data_ready) {
    hive_label(party, ready, lane->data_ready - ready, party);
    lane->data_ready = ready;
  }
  return room;
}

void hive_notice_fork(unsigned party) {
  hive_set_tags((uintptr_t)hive_family_part(party, HIVE_FORK_SIGN), HIVE_CHUNK);
}
