/* Ends a thread's calls back to the entry that handles a fault, and discards
 * the domains and instances that they were in. */
#include "recovery.h"
#include "runtime/core/instances/calls.h"

/* The list grows down the host's stack, which is free below the entry. */
static void add_victim(struct hive_rewind *rewind, uint64_t victim) {
  uint64_t *slot = (uint64_t *)rewind->victims - 1;
  if (!hive_is_public((uintptr_t)slot, sizeof *slot))
    __builtin_trap();
  *slot = victim;
  rewind->victims = slot;
  rewind->has_dying |= hive_is_resetting(hive_finish_reset(victim));
}

static void end_instance_calls(struct hive_unwinding *unwinding,
                               unsigned party) {
  struct hive_post *post = hive_post(unwinding->thread, party);
  uint32_t lobby =
      hive_state->gates->next_data_sp(unwinding->thread, party) % HIVE_DATA_TOP;
  while (post->depth && hive_innermost_call(post)->lobby < lobby) {
    const struct hive_call *call = hive_innermost_call(post);
    uint32_t index = call->instance;
    if (call->life == hive_instance_at(party, index)->life)
      hive_discard_instance(party, index);
    hive_end_calls_below(post, call->lobby + 1);
    add_victim(&unwinding->rewind, hive_handle_of(party, index));
  }
}

static void end_domain_calls(struct hive_unwinding *unwinding, unsigned party) {
  bool is_innermost = party == hive_lane_party(unwinding->sp);
  if (!(is_innermost && unwinding->rewind.kind == HIVE_TRAP_DISCARDED) &&
      !hive_is_dead_frame(unwinding->thread, party,
                          is_innermost ? unwinding->sp : 0))
    hive_discard_domain(party);
  add_victim(&unwinding->rewind, hive_handle(0, party, 0));
}

#define EACH_PARTY(set)                                                        \
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)        \
    if ((set) >> party & 1)

long hive_unwind_calls(struct hive_unwinding *unwinding) {
  struct hive_thread *thread = unwinding->thread;
  struct hive_rewind *rewind = &unwinding->rewind;
  /* The gates would follow a list that an overflow may have spoilt. */
  EACH_PARTY(unwinding->parties) {
    if (!hive_has_instances(party))
      *(uint32_t *)hive_labelled(
          hive_lane_start(thread, party) + HIVE_LANE_SITES, party) = 0;
  }
  hive_state->gates->drop_calls(thread, rewind->entry + 1, 0);
  hive_state->gates->give_back(thread, 0);

  rewind->victims = (const uint64_t *)rewind->entry;
  EACH_PARTY(unwinding->parties) {
    (hive_has_instances(party) ? end_instance_calls
                               : end_domain_calls)(unwinding, party);
  }
  return 0;
}
