/* Sets up, grows and reads the stacks and records that the mte gates use. */
#include "lanes.h"

#include "mte.h"
#include "runtime/core/instances/instances.h"

#define CONTROL_STACK_STEP 0x4000
#define RECORD_SIZE ((HIVE_MAX_DOMAINS + 1) * sizeof(struct hive_lane))

static long prepare(struct hive_thread *thread) {
  return hive_state->memory->map(
      hive_lane_start(thread, HIVE_HOST_PARTY),
      hive_round_up(RECORD_SIZE, hive_state->page_size), HIVE_TRUSTED_PARTY);
}

static long map_control_stack(struct hive_lane *lane, uintptr_t lowest) {
  lowest &= -hive_round_up(CONTROL_STACK_STEP, hive_state->page_size);
  long error = hive_state->memory->map(lowest, lane->control_ready - lowest,
                                       HIVE_TRUSTED_PARTY);
  if (!error)
    lane->control_ready = lowest;
  return error;
}

static long open_control_stack(struct hive_thread *thread, unsigned party) {
  struct hive_lane *lane = hive_lane(thread, party);
  lane->control_ready = hive_lane_start(thread, party) + HIVE_CONTROL_TOP;
  return map_control_stack(lane, hive_state->memory->is_lazy
                                     ? hive_lane_start(thread, party) +
                                           HIVE_CONTROL_FLOOR
                                     : lane->control_ready - 1);
}

static long map_saves(struct hive_lane *lane, size_t size) {
  size = hive_round_up(size, hive_state->page_size);
  long error =
      hive_state->memory->map(hive_unlabelled(lane->saves) + lane->saves_mapped,
                              size - lane->saves_mapped, HIVE_TRUSTED_PARTY);
  if (!error)
    lane->saves_mapped = size;
  return error;
}

static long open_saves(struct hive_thread *thread, unsigned party) {
  struct hive_lane *lane = hive_lane(thread, party);
  lane->saves = (uintptr_t)thread + HIVE_CONTROL_TOP +
                (party - 1) * (size_t)HIVE_SAVES_SIZE;
  return hive_state->memory->is_lazy ? map_saves(lane, HIVE_SAVES_SIZE) : 0;
}

static bool grow_saves(struct hive_lane *lane, uintptr_t address) {
  size_t offset = address - hive_unlabelled(lane->saves);
  return offset >= lane->saves_mapped && offset < HIVE_SAVES_SIZE &&
         map_saves(lane, offset + 1) == 0;
}

/* The gates give it to its owner as it grows. */
static long reserve_data_stack(uintptr_t address, size_t size) {
  return hive_state->memory->is_lazy
             ? hive_state->memory->map(address, size, HIVE_TRUSTED_PARTY)
             : hive_mte_reserve(address, size);
}

/* Only a thread's own signal path calls it, so a stack needs no lock. */
static bool grow(struct hive_thread *thread, const struct hive_fault *fault,
                 uintptr_t pc) {
  if (fault->kind == HIVE_TRAP_OUTSIDE_INSTANCE) {
    const struct hive_post *post = hive_post(thread, fault->actor);
    return !hive_in_realm() && post->running &&
           (hive_code_owner(pc) == fault->actor || post->is_switching) &&
           hive_mte_unpark(post, fault->address);
  }
  unsigned party = hive_lane_party(fault->address);
  bool is_own = party == HIVE_HOST_PARTY
                    ? hive_in_image(__hive_image.trusted, pc)
                    : party == fault->actor;
  if (is_own && party == HIVE_HOST_PARTY && fault->actor != HIVE_HOST_PARTY &&
      hive_has_lane(thread, fault->actor) &&
      grow_saves(hive_lane(thread, fault->actor), fault->address))
    return true;
  return is_own && party <= __hive_image.domain_count &&
         fault->address >=
             hive_lane_start(thread, party) + HIVE_CONTROL_FLOOR &&
         fault->address < hive_lane(thread, party)->control_ready &&
         map_control_stack(hive_lane(thread, party), fault->address) == 0;
}

static struct hive_range signal_stack(const struct hive_thread *thread) {
  uintptr_t start = (uintptr_t)thread + HIVE_SIGNAL_STACK;
  return (struct hive_range){start, start + hive_state->signal_stack_size};
}

static long open_thread(struct hive_thread *thread, uintptr_t errno_address) {
  struct hive_lane *host = hive_lane(thread, HIVE_HOST_PARTY);
  host->sp = UINTPTR_MAX;
  host->errno_address = (int *)hive_unlabelled(errno_address);
  host->top = hive_no_crossing(thread);
  long error = hive_state->memory->map(
      hive_unlabelled(signal_stack(thread).start),
      hive_state->signal_stack_size, HIVE_TRUSTED_PARTY);
  return error ? error : open_control_stack(thread, HIVE_HOST_PARTY);
}

static long open_lane(struct hive_thread *thread, unsigned party) {
  uintptr_t start = hive_lane_start(thread, party);
  uintptr_t floor = start + HIVE_DATA_FLOOR, top = start + HIVE_DATA_TOP;
  uintptr_t ready = top - hive_state->page_size;
  long error;
  if ((error = open_control_stack(thread, party)) ||
      (error = open_saves(thread, party)) ||
      (error = reserve_data_stack(floor, ready - floor)) ||
      (error = hive_state->memory->map(ready, top - ready, party)))
    return error;

  struct hive_lane *lane = hive_lane(thread, party);
  uintptr_t label = hive_labelled(0, party);
  ((uintptr_t *)(label | top))[-1] = lane->data_ready = ready;
  lane->data_floor = hive_gate_stack(start).start;
  lane->data_sp = hive_gate_stack(start).end;
  lane->post = hive_has_instances(party) ? hive_post(thread, party) : NULL;
  lane->errno_address = (int *)(label | (start + HIVE_LANE_ERRNO));
  lane->sp = hive_labelled(start + HIVE_CONTROL_TOP, HIVE_TRUSTED_PARTY);
  lane->arena = label | HIVE_ARENA;
  lane->window = hive_domain(party)->code.start;
  __atomic_store_n(&lane->label, label, __ATOMIC_RELEASE);
  return 0;
}

static void close_thread(struct hive_thread *thread) {
  uintptr_t start = hive_unlabelled(signal_stack(thread).start);
  uintptr_t end = hive_lane_start(thread, __hive_image.domain_count + 1);
  hive_state->memory->unmap(start, end - start);
  hive_zero((uintptr_t)thread, RECORD_SIZE);
}

static unsigned take(struct hive_thread *thread) {
  return !__atomic_exchange_n(&thread->claim, 0, __ATOMIC_ACQUIRE);
}

static void give_back(struct hive_thread *thread, unsigned busy) {
  if (!busy)
    __atomic_store_n(&thread->claim, thread->owner, __ATOMIC_RELEASE);
}

static uintptr_t host_stack(const struct hive_thread *thread, uintptr_t sp) {
  return hive_lane(thread, HIVE_HOST_PARTY)->sp;
}

static bool read_host_stack(uintptr_t address, uintptr_t *word) {
  return hive_try_read(hive_unlabelled(address), word);
}

static void trace(struct hive_fault *fault, const struct hive_thread *thread,
                  uintptr_t interrupted_sp) {
  uintptr_t sp[HIVE_MAX_DOMAINS + 1];
  for (unsigned party = 0; party <= __hive_image.domain_count; party++)
    sp[party] = hive_lane(thread, party)->sp;
  for (const struct hive_crossing *crossing =
           hive_lane(thread, HIVE_HOST_PARTY)->top;
       crossing != hive_no_crossing(thread) && fault->depth < HIVE_MAX_FRAMES;
       crossing++) {
    unsigned caller = hive_crossing_caller(crossing);
    hive_stack_reader *read =
        caller ? hive_read_control_stack : read_host_stack;
    struct hive_frame frame = {.sp = sp[caller] + GATE_FRAME_SIZE,
                               .is_return = true};
    if ((caller || hive_is_public(sp[caller], GATE_FRAME_SIZE)) &&
        read(sp[caller] + GATE_FRAME_FP, &frame.fp) &&
        read(sp[caller] + GATE_FRAME_FP + 8, &frame.pc))
      hive_trace_party(fault, &frame);
    sp[caller] = crossing->old_sp;
  }
}

static void abandon(struct hive_thread *thread,
                    const struct hive_signal_frame *frame) {
  uintptr_t sp = frame->context.uc_mcontext.sp,
            data_sp = frame->context.uc_mcontext.regs[28];
  unsigned party = hive_lane_party(sp);
  struct hive_lane *host = hive_lane(thread, HIVE_HOST_PARTY),
                   *lane = hive_lane(thread, party);
  struct hive_crossing *crossing = host->top - 1;
  uintptr_t lowest = hive_unlabelled((uintptr_t)crossing);
  if (!hive_within_control_stack(sp) || !hive_within_control_stack(lowest) ||
      (lowest < host->control_ready && map_control_stack(host, lowest)))
    __builtin_trap();

  hive_zero((uintptr_t)crossing, sizeof *crossing);
  crossing->shape = party;
  crossing->old_sp = lane->sp;
  crossing->old_data_sp = lane->data_sp;
  host->top = crossing;
  lane->sp = sp - GATE_FRAME_SIZE;
  /* A gate may have put the callee's in x28, once the lane had the caller's. */
  if (data_sp >= lane->data_floor && data_sp < lane->data_sp)
    lane->data_sp = data_sp & -16;
  if (lane->post && lane->post->depth) {
    uintptr_t lobby =
        hive_in_lane(lane->post, hive_innermost_call(lane->post)->lobby);
    if (lobby < lane->data_sp)
      lane->data_sp = lobby;
  }
}

/* As the gates' drop_abandoned does. A party that `jumps` into the frames of
 * its own call keeps their saves. */
static void drop_crossing(struct hive_thread *thread, unsigned jumps) {
  const struct hive_crossing *crossing =
      hive_lane(thread, HIVE_HOST_PARTY)->top++;
  unsigned caller = hive_crossing_caller(crossing);
  struct hive_lane *lane = hive_lane(thread, caller);
  lane->sp = crossing->old_sp;
  if (caller == HIVE_HOST_PARTY)
    return;
  lane->data_sp = crossing->old_data_sp;
  if (caller != jumps)
    lane->saves_used =
        hive_saves_above(lane->saves, lane->saves_used, lane->sp);
  if (!lane->post) /* Each call there has its own list of sites. */
    hive_drop_sites(hive_labelled(hive_lane_start(thread, caller), caller),
                    lane->data_sp);
}

static void drop_calls(struct hive_thread *thread, uintptr_t sp,
                       unsigned busy) {
  while (!busy && hive_lane(thread, HIVE_HOST_PARTY)->sp < sp)
    drop_crossing(thread, HIVE_HOST_PARTY);
}

static uintptr_t next_data_sp(const struct hive_thread *thread,
                              unsigned party) {
  const struct hive_lane *lane = hive_lane(thread, party);
  return lane->post->running ? 0 : lane->data_sp;
}

static uintptr_t find_handler(const struct hive_thread *thread, unsigned party,
                              unsigned *parties) {
  const struct hive_lane *host = hive_lane(thread, HIVE_HOST_PARTY);
  uintptr_t sp = host->sp;
  for (const struct hive_crossing *crossing = host->top;
       crossing != hive_no_crossing(thread); crossing++) {
    *parties |= 1U << hive_crossing_caller(crossing);
    if (hive_crossing_caller(crossing) != HIVE_HOST_PARTY)
      continue;
    if (hive_door_recovers(crossing->door))
      return hive_unlabelled(sp);
    sp = crossing->old_sp;
  }
  return 0;
}

static void alert(struct hive_thread *thread, unsigned party, bool is_on) {
  __atomic_store_n(&hive_lane(thread, party)->is_alerted, is_on,
                   __ATOMIC_SEQ_CST);
}

/* Writing the claim orders the alert before the gate that takes it next. */
static bool is_outside(struct hive_thread *thread, unsigned party) {
  return __atomic_fetch_or(&thread->claim, 0, __ATOMIC_SEQ_CST) != 0;
}

static bool is_paused(const struct hive_thread *thread, unsigned party) {
  for (const struct hive_crossing *crossing =
           hive_lane(thread, HIVE_HOST_PARTY)->top;
       crossing != hive_no_crossing(thread); crossing++)
    if (hive_crossing_caller(crossing) == party)
      return true;
  return false;
}

/* No local is on the control stack. The gate's copy of the message is at the
 * top of what is free, and the stack is tagged again as it grows. */
static void wipe_stacks(struct hive_thread *thread, unsigned party,
                        uintptr_t sp) {
  struct hive_lane *lane = hive_lane(thread, party);
  uint64_t shape = hive_lane(thread, HIVE_HOST_PARTY)->top->shape;
  uint32_t arguments = shape & -16, result = shape >> 32;
  uintptr_t end = lane->data_sp - (arguments > result ? arguments : result);
  uintptr_t ready = lane->data_ready, page = end & -hive_state->page_size;
  if (end < ready || end > lane->data_sp)
    return;
  if (ready < page) {
    ready &= -hive_state->page_size;
    if (hive_state->memory->unmap(ready, page - ready) ||
        reserve_data_stack(ready, page - ready))
      hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
    ready = lane->data_ready = page;
    ((uintptr_t *)lane->errno_address)[1] = ready;
  }
  hive_zero(hive_labelled(ready, party), end - ready);
}

/* Ends every call that has crossed since the caller's sp was `target`. */
static long unwind(uintptr_t target, unsigned caller) {
  struct hive_thread *thread = hive_own_thread(hive_thread_number(target));
  if (!thread || thread->signal_frame || !hive_has_lane(thread, caller) ||
      target > hive_labelled(hive_lane_start(thread, caller) + HIVE_CONTROL_TOP,
                             HIVE_TRUSTED_PARTY))
    return -EPERM;
  const struct hive_lane *host = hive_lane(thread, HIVE_HOST_PARTY),
                         *lane = hive_lane(thread, caller);
  /* A signal may have abandoned a gate that had only pushed its crossing. */
  while (lane->sp < target || (hive_crossing_caller(host->top) == caller &&
                               host->top->old_sp == lane->sp))
    drop_crossing(thread, caller);
  hive_settle_forks(false);
  hive_drop_instance_calls(thread, 1U << caller);
  return 0;
}

long hive_mte_serve(long request, uintptr_t a, uintptr_t b, unsigned caller) {
  return request == HIVE_REQUEST_UNWIND ? unwind(a, caller)
                                        : hive_serve(request, a, b, caller);
}

const struct hive_gates hive_mte_gates = {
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
    .request = hive_mte_trusted_request,
    .run_host = hive_mte_run_host,
};
