/* What instances need under MTE, apart from instance_labels.h and the cache. */
#include "runtime/core/instances/instances.h"
#include "lanes.h"
#include "tags.h"

#define LOBBY_STEP 1024

long hive_prepare_labels(unsigned party, uintptr_t address, size_t size) {
  return 0;
}

void hive_start_post(struct hive_post *post) {}

unsigned hive_first_label(uint32_t index) { return HIVE_NOBODY; }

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

void hive_notice_fork(unsigned party) {
  hive_set_tags((uintptr_t)hive_family_part(party, HIVE_FORK_SIGN), HIVE_CHUNK);
}
