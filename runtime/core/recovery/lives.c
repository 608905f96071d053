/* Gets every thread out of an ordinary domain that has been discarded.
 *
 * Nothing counts the calls in such a domain, since that would slow each one. So
 * all of its lanes are alerted, and the reset waits until each thread is known
 * to be *quiet*: it will pass a gate before it runs the domain's code again.
 */
#include "recovery.h"
#include "runtime/core/cancel.h"

/* Only an outermost call starts this near the top of its control stack. */
#define OUTERMOST_ROOM 160

static uint32_t *life_in_lane(const struct hive_thread *thread,
                              unsigned party) {
  return (uint32_t *)hive_labelled(
      hive_lane_start(thread, party) + HIVE_LANE_LIFE, party);
}

static bool is_dying(unsigned party) { return hive_state->dying >> party & 1; }

static unsigned party_at(uintptr_t sp) {
  return hive_is_runtime_stack(sp) ? hive_lane_party(sp) : HIVE_HOST_PARTY;
}

static long process_id(void) { return hive_syscall(SYS_getpid, 0, 0, 0, 0, 0); }

void hive_note_thread(struct hive_thread *thread) {
  hive_standing(thread)->kernel_id = hive_syscall(SYS_gettid, 0, 0, 0, 0, 0);
  hive_standing(thread)->process = process_id();
}

static void alert(struct hive_thread *thread, unsigned party) {
  struct hive_standing *standing = hive_standing(thread);
  if (!(standing->alerted >> party & 1) ||
      !hive_state->gates->is_paused(thread, party))
    standing->first_life[party] = standing->last_life[party] =
        hive_state->lives[party] - 1;
  standing->alerted |= 1U << party;
  standing->quiet &= ~(1U << party);
  standing->dead_above[party] = 0;
  hive_state->gates->alert(thread, party, true);
}

/* For a lane that its thread has just opened. */
void hive_join_life(struct hive_thread *thread, unsigned party) {
  *life_in_lane(thread, party) = hive_state->lives[party];
  if (is_dying(party)) {
    alert(thread, party);
    hive_standing(thread)->quiet |= 1U << party;
  }
}

bool hive_is_dead_frame(const struct hive_thread *thread, unsigned party,
                        uintptr_t sp) {
  const struct hive_standing *standing = hive_standing(thread);
  return standing->alerted >> party & 1 &&
         (!standing->dead_above[party] ||
          sp % HIVE_DATA_TOP > standing->dead_above[party]);
}

void hive_discard_domain(unsigned party) {
  if (is_dying(party))
    return;
  hive_state->lives[party] = hive_next_life(hive_state->lives[party]);
  __atomic_or_fetch(&hive_state->dying, 1U << party, __ATOMIC_SEQ_CST);
  for (size_t number = 1; number <= hive_state->thread_count; number++)
    if (hive_has_lane(hive_thread_at(number), party))
      alert(hive_thread_at(number), party);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

/* A fork leaves the records of threads that the child does not have. A Realm is
 * never forked, whatever the kernel says. */
static bool is_gone(const struct hive_thread *thread) {
  return !hive_state->memory->is_closed_to_kernel &&
         !hive_own_thread(hive_thread_number((uintptr_t)thread)) &&
         hive_standing(thread)->process != process_id();
}

/* A system call that the host makes for a dead call could write the next life's
 * memory, or wait for ever. */
long hive_await_kernel(uint64_t victim) {
  __atomic_add_fetch(&__hive_resets, 1, __ATOMIC_SEQ_CST);
  for (size_t number = 1; number <= hive_state->thread_count; number++) {
    const struct hive_thread *thread = hive_thread_at(number);
    if (__atomic_load_n(&__hive_waiters[number].caller, __ATOMIC_SEQ_CST) ==
            victim &&
        thread->owner && !is_gone(thread))
      return hive_must_stop(hive_standing(thread)->kernel_id);
  }
  return 0;
}

/* Looks at a thread from outside. */
static bool has_become_quiet(struct hive_thread *thread, unsigned party) {
  uintptr_t frame = __atomic_load_n(&thread->signal_frame, __ATOMIC_SEQ_CST);
  if (frame > NO_SIGNAL_FRAME &&
      party_at(hive_interrupted_frame((void *)frame).sp) == party)
    __atomic_or_fetch(&hive_standing(thread)->doomed, 1U << party,
                      __ATOMIC_SEQ_CST);
  return frame || hive_state->gates->is_outside(thread, party) ||
         is_gone(thread);
}

long hive_finish_domain_reset(unsigned party) {
  if (!is_dying(party))
    return hive_state->lives[party];
  for (size_t number = 1; number <= hive_state->thread_count; number++) {
    struct hive_thread *thread = hive_thread_at(number);
    struct hive_standing *standing = hive_standing(thread);
    if (!hive_has_lane(thread, party))
      continue;
    if (!(standing->quiet >> party & 1) && has_become_quiet(thread, party))
      standing->quiet |= 1U << party;
    if (!(standing->quiet >> party & 1))
      return hive_must_stop(standing->kernel_id);
  }
  long obstacle = hive_await_kernel(hive_handle(0, party, 0));
  if (obstacle)
    return obstacle;
  hive_reset_domain(party);
  __atomic_and_fetch(&hive_state->dying, ~(1U << party), __ATOMIC_SEQ_CST);
  return hive_state->lives[party];
}

bool hive_lingers_in_domain(unsigned party, uint32_t life) {
  for (size_t number = 1; number <= hive_state->thread_count; number++) {
    const struct hive_thread *thread = hive_thread_at(number);
    const struct hive_standing *standing = hive_standing(thread);
    if (hive_has_lane(thread, party) && standing->alerted >> party & 1 &&
        !hive_is_earlier_life(life, standing->first_life[party]) &&
        !hive_is_earlier_life(standing->last_life[party], life) &&
        hive_state->gates->is_paused(thread, party) && !is_gone(thread))
      return true;
  }
  return false;
}

/* A quiet thread with sp in the lane has yet to pass the gate's check. */
long hive_stop(struct hive_thread *thread, uintptr_t sp) {
  struct hive_standing *standing = hive_standing(thread);
  unsigned dead = standing->doomed | (hive_state->dying & ~standing->quiet);
  standing->doomed = 0;
  standing->quiet |= hive_state->dying;
  return dead >> party_at(sp) & 1;
}

long hive_admit(struct hive_thread *thread, uintptr_t sp, bool is_return) {
  struct hive_standing *standing = hive_standing(thread);
  unsigned party = hive_lane_party(sp);
  standing->quiet |= hive_state->dying & 1U << party;
  if (is_return)
    return hive_is_dead_frame(thread, party, sp) ? -ESTALE : 0;
  if (hive_is_resetting(hive_finish_domain_reset(party)))
    return -EAGAIN;

  standing->last_life[party] = hive_state->lives[party];
  uint32_t offset = sp % HIVE_DATA_TOP;
  if (offset > standing->dead_above[party]) {
    standing->dead_above[party] = offset;
    hive_state->gates->wipe_stacks(thread, party, sp);
    *life_in_lane(thread, party) = hive_state->lives[party];
    *(uint32_t *)hive_labelled(hive_lane_start(thread, party) + HIVE_LANE_SITES,
                               party) = 0;
  }
  if (offset > HIVE_CONTROL_TOP - OUTERMOST_ROOM) {
    standing->alerted &= ~(1U << party);
    hive_state->gates->alert(thread, party, false);
  }
  return 0;
}
