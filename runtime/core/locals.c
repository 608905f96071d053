/* A record's copy of each domain's thread-local variables.
 *
 * A handler's record starts with the values of the record that was set aside
 * for it, and hands back the bytes that it changed. The rest may have been
 * written meanwhile through a pointer, so they are left alone.
 */
#include "instances/abi.h"
#include "trusted.h"

/* What a handler's variables were at first. It lies between two guards. */
#define BASELINE (HIVE_CONTROL_TOP + 0x80000)
_Static_assert(BASELINE + HIVE_MAX_THREAD_LOCALS < HIVE_LANE_THREAD_LOCALS,
               "the baseline does not fit");

/* An instance makes its own copies. */
static size_t size_of(unsigned party) {
  struct hive_range initial = hive_domain(party)->thread_locals;
  return hive_has_instances(party) ? 0 : initial.end - initial.start;
}

static uintptr_t in_lane(const struct hive_thread *thread, unsigned party,
                         uintptr_t offset) {
  return hive_labelled(hive_lane_start(thread, party) + offset, party);
}

/* The number may have been given out again. Levels rule out a cycle. */
static struct hive_thread *outer_of(const struct hive_thread *thread) {
  struct hive_thread *outer = hive_own_thread(thread->outer);
  return outer && outer->signal_frame && outer->level < thread->level ? outer
                                                                      : NULL;
}

void hive_inherit_locals(struct hive_thread *thread, size_t number) {
  const struct hive_thread *outer = hive_own_thread(number);
  if (outer && outer->signal_frame) {
    thread->outer = number;
    thread->level = outer->level + 1;
  }
}

static uintptr_t current_values(const struct hive_thread *thread,
                                unsigned party) {
  while (thread && !hive_has_locals(thread, party))
    thread = outer_of(thread);
  if (thread)
    return in_lane(thread, party, HIVE_LANE_THREAD_LOCALS);
  return hive_labelled(hive_loaded(hive_domain(party)->thread_locals.start),
                       party);
}

static long map_copy(uintptr_t to, uintptr_t from, unsigned party) {
  long error = hive_state->memory->map(
      hive_unlabelled(to), hive_round_up(size_of(party), hive_state->page_size),
      party);
  if (!error)
    hive_copy(to, from, size_of(party));
  return error;
}

long hive_open_locals(struct hive_thread *thread, unsigned party) {
  if (!size_of(party) || hive_has_locals(thread, party))
    return 0;
  uintptr_t own = in_lane(thread, party, HIVE_LANE_THREAD_LOCALS);
  long error = map_copy(own, current_values(thread, party), party);
  if (!error && thread->outer)
    error = map_copy(in_lane(thread, party, BASELINE), own, party);
  if (error)
    hive_close_lane(thread, party);
  else
    thread->open_locals |= 1U << party;
  return error;
}

void hive_reset_locals(const struct hive_thread *thread, unsigned party) {
  if (!hive_has_locals(thread, party))
    return;
  uintptr_t initial = current_values(NULL, party);
  hive_copy(in_lane(thread, party, HIVE_LANE_THREAD_LOCALS), initial,
            size_of(party));
  if (thread->outer)
    hive_copy(in_lane(thread, party, BASELINE), initial, size_of(party));
}

long hive_hand_back_locals(const struct hive_thread *thread) {
  struct hive_thread *outer = outer_of(thread);
  for (unsigned party = 1; outer && party <= __hive_image.domain_count;
       party++) {
    if (!hive_has_locals(thread, party))
      continue;
    long error = hive_open_locals(outer, party);
    if (error)
      return error;
    const char *before = (char *)in_lane(thread, party, BASELINE),
               *now = (char *)in_lane(thread, party, HIVE_LANE_THREAD_LOCALS);
    volatile char *to = (char *)in_lane(outer, party, HIVE_LANE_THREAD_LOCALS);
    for (size_t i = 0, size = size_of(party); i < size; i++)
      if (now[i] != before[i])
        to[i] = now[i];
  }
  return 0;
}
