/* Sets up and reads the stacks and records that the pku gates use. */
#include "lanes.h"

#include "pku.h"
#include "runtime/core/instances/instances.h"

static long map_in_lane(const struct hive_thread *thread, unsigned party,
                        uintptr_t start, uintptr_t end) {
  return hive_state->memory->map(hive_lane_start(thread, party) + start,
                                 end - start, party);
}

static long prepare(struct hive_thread *thread) {
  size_t page = hive_state->page_size;
  long error =
      hive_state->memory->map((uintptr_t)thread, page, HIVE_TRUSTED_PARTY);
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    if (!error)
      error = map_in_lane(thread, party, 0, page);
  if (error)
    hive_state->memory->unmap((uintptr_t)thread, 1UL << HIVE_THREAD_BITS);
  return error;
}

/* Frames start from the end of the area. An older kernel cannot write one to
 * memory that the interrupted code cannot, so there that end is public. It also
 * leaves a frame where sp is if sp is on the signal stack already. So there the
 * whole area is the signal stack, and a domain's frame is on its own stack. */
static bool has_private_signal_stack(void) {
  return hive_state->features & HIVE_PKU_KERNEL_OPENS_KEYS;
}

static uintptr_t area_end(const struct hive_thread *thread) {
  return (uintptr_t)thread + (1UL << HIVE_THREAD_BITS);
}

static struct hive_range signal_stack(const struct hive_thread *thread) {
  uintptr_t end = area_end(thread);
  if (has_private_signal_stack())
    return (struct hive_range){end - hive_state->signal_stack_size, end};
  return (struct hive_range){(uintptr_t)thread, end};
}

static long open_thread(struct hive_thread *thread, uintptr_t errno_address) {
  size_t size = hive_state->signal_stack_size;
  return hive_state->memory->map(area_end(thread) - size, size,
                                 has_private_signal_stack() ? HIVE_TRUSTED_PARTY
                                                            : HIVE_HOST_PARTY);
}

static uintptr_t free_claim(const struct hive_thread *thread) {
  return thread->owner * 8 + CLAIM_FREE;
}

static struct hive_range variables_of(unsigned party) {
  struct hive_range data = hive_domain(party)->data,
                    bss = hive_domain(party)->bss;
  return hive_loaded_range(
      (struct hive_range){data.start < bss.start ? data.start : bss.start,
                          data.end > bss.end ? data.end : bss.end});
}

static long open_lane(struct hive_thread *thread, unsigned party) {
  long error;
  if ((error = map_in_lane(thread, party, HIVE_MAILBOX,
                           HIVE_SAVES + HIVE_SAVES_SIZE)) ||
      (error =
           map_in_lane(thread, party, HIVE_CONTROL_FLOOR, HIVE_CONTROL_TOP)) ||
      (error = map_in_lane(thread, party, HIVE_DATA_FLOOR, HIVE_DATA_TOP)))
    return error;

  /* A pause that no call is above, and no return matches. */
  uintptr_t start = hive_lane_start(thread, party);
  struct hive_pause *root = (struct hive_pause *)(start + HIVE_CONTROL_TOP) - 1;
  root->depth = root->callee_depth = UINTPTR_MAX;
  root->data_sp = hive_gate_stack(start).end;

  struct hive_lane *lane = hive_lane(thread, party);
  lane->data_limit = hive_gate_stack(start).start;
  lane->owner = free_claim(thread) - CLAIM_FREE;
  lane->top = root;
  lane->doors = hive_state->doors;
  lane->door_count = hive_state->door_count;
  lane->variables = variables_of(party);
  lane->has_avx512 = hive_state->features & HIVE_PKU_AVX512;
  lane->known_open = 1U << HIVE_HOST_PARTY;
  __atomic_store_n(&lane->claim, free_claim(thread), __ATOMIC_RELEASE);
  return 0;
}

static void close_thread(struct hive_thread *thread) {
  size_t size = hive_state->signal_stack_size;
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    if (hive_has_lane(thread, party) || hive_has_locals(thread, party)) {
      hive_zero(hive_lane_start(thread, party), sizeof(struct hive_lane));
      hive_close_lane(thread, party);
    }
  hive_state->memory->unmap(area_end(thread) - size, size);
}

static unsigned take(struct hive_thread *thread) {
  unsigned busy = 0;
  for (unsigned party = 1; party <= __hive_image.domain_count; party++) {
    uintptr_t expected = free_claim(thread);
    if (hive_has_lane(thread, party) &&
        !__atomic_compare_exchange_n(&hive_lane(thread, party)->claim,
                                     &expected, 0, false, __ATOMIC_ACQUIRE,
                                     __ATOMIC_RELAXED))
      busy |= 1U << party;
  }
  return busy;
}

static void give_back(struct hive_thread *thread, unsigned busy) {
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    if (hive_has_lane(thread, party) && !(busy >> party & 1))
      __atomic_store_n(&hive_lane(thread, party)->claim, free_claim(thread),
                       __ATOMIC_RELEASE);
}

/* The lane that `sp` is in. No domain runs anywhere else. */
static struct hive_lane *lane_of(const struct hive_thread *thread,
                                 uintptr_t sp) {
  unsigned party = hive_lane_party(sp);
  if (hive_thread_at(hive_thread_number(sp)) != thread ||
      !hive_has_lane(thread, party))
    __builtin_trap();
  return hive_lane(thread, party);
}

static uintptr_t host_stack(const struct hive_thread *thread, uintptr_t sp) {
  return lane_of(thread, sp)->depth - HIVE_RED_ZONE;
}

static void abandon(struct hive_thread *thread,
                    const struct hive_signal_frame *frame) {
  uintptr_t sp = hive_interrupted_frame(frame).sp;
  struct hive_lane *lane = lane_of(thread, sp);
  if (!hive_within_control_stack(sp))
    __builtin_trap();
  struct hive_pause *pause =
      (struct hive_pause *)((sp - HIVE_RED_ZONE) & -16) - 1;
  hive_zero((uintptr_t)pause, sizeof *pause);
  pause->outer = lane->top;
  pause->depth = lane->depth;
  pause->data_sp = lane->data_sp;
  lane->top = pause;
}

static bool grow(struct hive_thread *thread, const struct hive_fault *fault,
                 uintptr_t pc) {
  return hive_pku_is_label(fault->address, fault->actor) &&
         hive_pku_trusted_request(HIVE_REQUEST_MAP_LABEL, fault->address,
                                  fault->actor) == 0;
}

/* A domain's pauses go up its control stack, if they are real. */
static const struct hive_pause *checked(const struct hive_pause *pause,
                                        uintptr_t lowest) {
  uintptr_t highest =
      (lowest & -HIVE_DATA_TOP) + HIVE_CONTROL_TOP - 2 * sizeof *pause;
  return (uintptr_t)pause >= lowest && (uintptr_t)pause <= highest ? pause
                                                                   : NULL;
}

/* As the gates' drop_pause does. */
static void drop_calls(struct hive_thread *thread, uintptr_t sp,
                       unsigned busy) {
  for (unsigned party = 1; party <= __hive_image.domain_count; party++) {
    if (!hive_has_lane(thread, party) || (busy >> party & 1))
      continue;
    struct hive_lane *lane = hive_lane(thread, party);
    const struct hive_pause *pause =
        checked(lane->top, (uintptr_t)lane + HIVE_CONTROL_FLOOR);
    while (pause && pause->depth < sp) {
      lane->top = pause->outer;
      pause = checked(pause->outer, (uintptr_t)(pause + 1));
      hive_drop_sites((uintptr_t)lane, pause ? pause->data_sp : UINTPTR_MAX);
      lane->saves_used = hive_saves_above(
          (uintptr_t)lane + HIVE_SAVES, lane->saves_used, (uintptr_t)lane->top);
    }
  }
}

static uintptr_t next_data_sp(const struct hive_thread *thread,
                              unsigned party) {
  uintptr_t start = hive_lane_start(thread, party);
  const struct hive_pause *pause =
      checked(hive_lane(thread, party)->top, start + HIVE_CONTROL_FLOOR);
  return pause ? pause->data_sp : hive_gate_stack(start).end;
}

/* The innermost pause, in any lane, whose callee is at `depth` or above. */
static const struct hive_pause *find_caller(const struct hive_thread *thread,
                                            uintptr_t depth) {
  const struct hive_pause *best = NULL;
  for (unsigned party = 1; party <= __hive_image.domain_count; party++) {
    if (!hive_has_lane(thread, party))
      continue;
    const struct hive_pause *pause =
        checked(hive_lane(thread, party)->top,
                hive_lane_start(thread, party) + HIVE_CONTROL_FLOOR);
    while (pause && pause->callee_depth < depth)
      pause = checked(pause->outer, (uintptr_t)(pause + 1));
    if (pause && (!best || pause->callee_depth < best->callee_depth))
      best = pause;
  }
  return best;
}

static void trace_gate_caller(struct hive_fault *fault, uintptr_t gate_frame) {
  struct hive_frame frame = {.sp = gate_frame + 16, .is_return = true};
  if (hive_try_read(gate_frame, &frame.fp) &&
      hive_try_read(gate_frame + 8, &frame.pc))
    hive_trace_party(fault, &frame);
}

/* Adds the host's frames if it was the host that made the call at `depth`. */
static void trace_entry(struct hive_fault *fault, uintptr_t depth,
                        uintptr_t frame) {
  if (frame - depth == GATE_FRAME_SIZE && hive_is_public(frame, 16))
    trace_gate_caller(fault, frame);
}

static void trace(struct hive_fault *fault, const struct hive_thread *thread,
                  uintptr_t sp) {
  uintptr_t depth = sp;
  if (hive_is_runtime_stack(sp)) {
    const struct hive_lane *lane = lane_of(thread, sp);
    depth = lane->depth;
    trace_entry(fault, depth, lane->frame);
  }
  for (unsigned i = 0; i < HIVE_MAX_FRAMES; i++) {
    const struct hive_pause *pause = find_caller(thread, depth);
    if (!pause)
      return;
    trace_gate_caller(fault, (uintptr_t)&pause->rbp);
    trace_entry(fault, pause->depth, pause->frame);
    depth = pause->callee_depth + 1;
  }
}

static bool is_handler(uintptr_t depth, uintptr_t frame) {
  return frame - depth == GATE_FRAME_SIZE &&
         hive_is_public(depth, sizeof(uintptr_t)) &&
         hive_door_recovers(*(const uintptr_t *)depth);
}

/* Merges the lanes' lists of pauses, in the order of their depths. */
static uintptr_t find_handler(const struct hive_thread *thread, unsigned party,
                              unsigned *parties) {
  const struct hive_pause *next[HIVE_MAX_DOMAINS + 1];
  for (unsigned each = 1; each <= __hive_image.domain_count; each++)
    next[each] =
        hive_has_lane(thread, each)
            ? checked(hive_lane(thread, each)->top,
                      hive_lane_start(thread, each) + HIVE_CONTROL_FLOOR)
            : NULL;
  uintptr_t depth = hive_lane(thread, party)->depth,
            frame = hive_lane(thread, party)->frame;
  while (!is_handler(depth, frame)) {
    unsigned caller = 0;
    for (unsigned each = 1; each <= __hive_image.domain_count; each++) {
      while (next[each] && next[each]->callee_depth < depth)
        next[each] = checked(next[each]->outer, (uintptr_t)(next[each] + 1));
      if (next[each] &&
          (!caller || next[each]->callee_depth < next[caller]->callee_depth))
        caller = each;
    }
    if (!caller)
      return 0;
    const struct hive_pause *pause = next[caller];
    next[caller] = checked(pause->outer, (uintptr_t)(pause + 1));
    depth = pause->depth;
    frame = pause->frame;
    *parties |= 1U << caller;
  }
  return depth;
}

static void alert(struct hive_thread *thread, unsigned party, bool is_on) {
  __atomic_store_n(&hive_lane(thread, party)->is_alerted, is_on,
                   __ATOMIC_SEQ_CST);
}

static bool is_outside(struct hive_thread *thread, unsigned party) {
  return __atomic_load_n(&hive_lane(thread, party)->claim, __ATOMIC_SEQ_CST) ==
         free_claim(thread);
}

static bool is_paused(const struct hive_thread *thread, unsigned party) {
  return checked(hive_lane(thread, party)->top,
                 hive_lane_start(thread, party) + HIVE_CONTROL_FLOOR);
}

/* Locals lie on both stacks. The request itself has frames just below `sp`. */
static void wipe_stacks(struct hive_thread *thread, unsigned party,
                        uintptr_t sp) {
  const struct hive_lane *lane = hive_lane(thread, party);
  uintptr_t start = hive_lane_start(thread, party);
  uintptr_t data = lane->data_sp - (start + HIVE_DATA_FLOOR),
            control = lane->request_sp - (start + HIVE_CONTROL_FLOOR);
  if (data < HIVE_DATA_TOP - HIVE_DATA_FLOOR)
    hive_scrub(start + HIVE_DATA_FLOOR, data, party);
  if (control < HIVE_CONTROL_TOP - HIVE_CONTROL_FLOOR)
    hive_scrub(start + HIVE_CONTROL_FLOOR, control, party);
  const uintptr_t *first_sp =
      (void *)(start + HIVE_SAVES + HIVE_SAVE_SIZE + SAVE_SP);
  if (!lane->saves_used && *first_sp)
    hive_scrub(start + HIVE_SAVES, HIVE_SAVES_SIZE, party);
}

const struct hive_gates hive_pku_gates = {
    .prepare = prepare,
    .open = open_thread,
    .open_lane = open_lane,
    .close = close_thread,
    .take = take,
    .give_back = give_back,
    .abandon = abandon,
    .drop_calls = drop_calls,
    .next_data_sp = next_data_sp,
    .find_handler = find_handler,
    .alert = alert,
    .is_outside = is_outside,
    .is_paused = is_paused,
    .wipe_stacks = wipe_stacks,
    .signal_stack = signal_stack,
    .host_stack = host_stack,
    .grow = grow,
    .trace = trace,
    .request = hive_pku_trusted_request,
    .run_host = hive_pku_run_host,
};
