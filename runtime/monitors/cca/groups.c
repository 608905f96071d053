/* Takes a thread, and the pages that go with it, to another group. */
#include "groups.h"

#include "runtime/core/instances/instances.h"

static void require(long error) {
  if (error)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
}

void hive_return_to_group(const struct hive_thread *thread) {
  uint32_t view = thread ? hive_lane(thread, HIVE_HOST_PARTY)->context_view : 0;
  if (view && view - 1 != hive_current_gpt() && hive_switch_gpt(view - 1))
    hive_abort_realm();
}

/* The gates reach every lane's context, whichever group the thread is in. None
 * of the record's calls is running, so none has an instance's tag. */
void hive_join_group(const struct hive_post *post, uint32_t group) {
  const struct hive_thread *thread =
      hive_thread_at(hive_thread_number((uintptr_t)post));
  HIVE_EACH_FAMILY(party) {
    struct hive_lane *lane = hive_lane(thread, party);
    if ((!lane->context_view && party != hive_post_party(post)) ||
        lane->context_view == group + 1)
      continue;
    uintptr_t end = hive_lane_start(thread, party) + HIVE_DATA_TOP;
    require(hive_move_pages(end - HIVE_REALM_PAGE, HIVE_REALM_PAGE, group));
    lane->context_view = group + 1;
  }
  hive_lane(thread, HIVE_HOST_PARTY)->context_view = group + 1;
  hive_return_to_group(thread);
}

/* Calls of different groups share no page, and unused stack is wiped. */
void hive_bring_stack(const struct hive_post *post, uint32_t from,
                      uint32_t to) {
  struct hive_lane *lane = hive_lane_of(post);
  uint32_t group = hive_current_gpt();
  from &= -HIVE_REALM_PAGE;
  to = hive_round_up(to, HIVE_REALM_PAGE);
  bool adjoins = lane->stack_view == group + 1 && from <= lane->stack_to &&
                 to >= lane->stack_from;
  lane->stack_view = 0;
  require(hive_move_pages(hive_in_lane(post, from), to - from, group));
  if (!adjoins || from < lane->stack_from)
    lane->stack_from = from;
  if (!adjoins || to > lane->stack_to)
    lane->stack_to = to;
  lane->stack_view = group + 1;
}
