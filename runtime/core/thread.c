/* The life of a thread's record, and of the stacks in its lanes. */
#include "trusted.h"

#define CONTROL_STACK_STEP 0x4000

static struct hive_thread_state *state_of(struct hive_thread *thread) {
  return &thread->lanes[HIVE_HOST_PARTY].thread;
}

static uintptr_t self(void) { return (uintptr_t)__builtin_thread_pointer(); }

static struct hive_thread *own_thread(size_t number) {
  if (number == 0 || number > hive_state->thread_count)
    return NULL;
  struct hive_thread *thread = hive_thread_at(number);
  return state_of(thread)->owner == self() ? thread : NULL;
}

/* NULL leaves the kernel with no signal stack. */
static long use_signal_stack(struct hive_thread *thread) {
  stack_t stack = {.ss_sp = (void *)((uintptr_t)thread + HIVE_SIGNAL_STACK),
                   .ss_flags = thread ? 0 : SS_DISABLE,
                   .ss_size = hive_state->signal_stack_size};
  return hive_syscall(SYS_sigaltstack, (uintptr_t)&stack, 0, 0, 0, 0);
}

/* Unmapping is the wipe: no frame outlives its thread. The record stays mapped,
 * since a stale thread number may still lead a gate to it. */
static void release(struct hive_thread *thread) {
  uintptr_t start = hive_lane_start(thread, HIVE_HOST_PARTY);
  uintptr_t end = hive_lane_start(thread, __hive_image.domain_count + 1);
  hive_state->memory->unmap(start + HIVE_SIGNAL_STACK,
                            end - start - HIVE_SIGNAL_STACK);
  hive_zero((uintptr_t)thread, sizeof *thread);
}

/* Takes a record from the host or from a suspended context, as a gate would. */
static bool seize(struct hive_thread *thread) {
  struct hive_thread_state *state = state_of(thread);
  return __atomic_exchange_n(&state->signal_frame, 0, __ATOMIC_ACQUIRE) ||
         __atomic_exchange_n(&state->claim, 0, __ATOMIC_ACQUIRE);
}

/* Whether the handler that suspended a record was left by longjmp, given that
 * the host now runs at `host_sp`. */
static bool is_abandoned(struct hive_thread *thread, uintptr_t host_sp) {
  return thread && state_of(thread)->signal_frame &&
         state_of(thread)->handler_sp <= host_sp;
}

/* Forgets the calls since the host last entered, which will never return. Calls
 * out that were open before then are still good. */
static void drop_interrupted_calls(struct hive_thread *thread) {
  struct hive_lane *host = &thread->lanes[HIVE_HOST_PARTY];
  while (host->top != hive_no_crossing(thread)) {
    struct hive_crossing *crossing = host->top++;
    unsigned caller = hive_crossing_caller(crossing);
    thread->lanes[caller].sp = crossing->old_sp;
    if (caller == HIVE_HOST_PARTY)
      break;
    thread->lanes[caller].data_sp = crossing->old_data_sp;
  }
}

static long hand_to_host(size_t number) {
  struct hive_thread *thread = hive_thread_at(number);
  long error = use_signal_stack(thread);
  if (error) {
    release(thread);
    return error;
  }
  __atomic_store_n(&state_of(thread)->claim, self(), __ATOMIC_RELEASE);
  return (long)number;
}

static long find_free_number(void) {
  size_t number = 1;
  while (number <= hive_state->thread_count &&
         state_of(hive_thread_at(number))->owner)
    number++;
  if (number <= hive_state->thread_count)
    return (long)number;
  if (number == HIVE_MAX_THREADS)
    return -EAGAIN;
  long error = hive_state->memory->map(
      hive_lane_start(hive_thread_at(number), HIVE_HOST_PARTY),
      hive_round_up(sizeof(struct hive_thread), hive_state->page_size),
      HIVE_TRUSTED_PARTY);
  return error ? error : (long)++hive_state->thread_count;
}

static long map_control_stack(struct hive_thread *thread, unsigned party,
                              uintptr_t lowest) {
  struct hive_lane *lane = &thread->lanes[party];
  lowest &= -hive_round_up(CONTROL_STACK_STEP, hive_state->page_size);
  long error = hive_state->memory->map(lowest, lane->control_ready - lowest,
                                       HIVE_TRUSTED_PARTY);
  if (!error)
    lane->control_ready = lowest;
  return error;
}

static long open_control_stack(struct hive_thread *thread, unsigned party) {
  uintptr_t top = hive_lane_start(thread, party) + HIVE_CONTROL_TOP;
  thread->lanes[party].control_ready = top;
  return map_control_stack(thread, party, top - 1);
}

bool hive_grow_control_stack(struct hive_thread *thread, uintptr_t address) {
  unsigned party = hive_lane_party(address);
  return party <= __hive_image.domain_count &&
         address >= hive_lane_start(thread, party) + HIVE_CONTROL_FLOOR &&
         address < thread->lanes[party].control_ready &&
         map_control_stack(thread, party, address) == 0;
}

long hive_attach(uintptr_t errno_address, uintptr_t host_sp) {
  for (size_t number = 1; number <= hive_state->thread_count; number++) {
    struct hive_thread *thread = own_thread(number);
    if (is_abandoned(thread, host_sp) && seize(thread)) {
      if (!state_of(thread)->saved_claim)
        drop_interrupted_calls(thread);
      return hand_to_host(number);
    }
  }

  long error = hive_state->memory->check_thread();
  long number = error ? error : find_free_number();
  if (number < 0)
    return number;
  struct hive_thread *thread = hive_thread_at(number);
  error = hive_state->memory->map(
      hive_lane_start(thread, HIVE_HOST_PARTY) + HIVE_SIGNAL_STACK,
      hive_state->signal_stack_size, HIVE_TRUSTED_PARTY);
  if (error || (error = open_control_stack(thread, HIVE_HOST_PARTY))) {
    release(thread);
    return error;
  }
  struct hive_lane *host = &thread->lanes[HIVE_HOST_PARTY];
  host->sp = UINTPTR_MAX;
  host->errno_address = (int *)hive_unlabelled(errno_address);
  host->top = hive_no_crossing(thread);
  host->thread.owner = self();
  return hand_to_host(number);
}

/* Number 0 asks for every record of the calling thread, which is ending. */
long hive_detach(size_t number) {
  use_signal_stack(NULL);
  size_t last = number ? number : hive_state->thread_count;
  for (size_t n = number; n <= last && n < HIVE_MAX_THREADS; n++) {
    struct hive_thread *thread = own_thread(n);
    if (thread && seize(thread))
      release(thread);
  }
  return 0;
}

long hive_open_lane(size_t number, uintptr_t party) {
  struct hive_thread *thread = own_thread(number);
  if (!thread || party == HIVE_HOST_PARTY || party > __hive_image.domain_count)
    return -EINVAL;
  struct hive_lane *lane = &thread->lanes[party];
  if (lane->label)
    return 0;

  const struct hive_memory *memory = hive_state->memory;
  uintptr_t start = hive_lane_start(thread, party);
  uintptr_t floor = start + HIVE_DATA_FLOOR, top = start + HIVE_DATA_TOP;
  uintptr_t ready = top - hive_state->page_size;
  long error;
  if ((error = open_control_stack(thread, party)) ||
      (error = memory->reserve(floor, ready - floor)) ||
      (error = memory->map(ready, top - ready, party))) {
    memory->unmap(start, HIVE_DATA_TOP);
    return error;
  }

  uintptr_t label = hive_labelled(0, party);
  ((uintptr_t *)(label | top))[-1] = lane->data_ready = ready;
  lane->data_floor = floor;
  lane->data_sp = top - HIVE_CONTEXT_SIZE;
  lane->errno_address = (int *)(label | lane->data_sp);
  lane->sp = hive_labelled(start + HIVE_CONTROL_TOP, HIVE_TRUSTED_PARTY);
  lane->label_again = label;
  lane->window = hive_domain(party)->code.start;
  __atomic_store_n(&lane->label, label, __ATOMIC_RELEASE);
  return 0;
}

long hive_entry_stack(size_t number, unsigned party) {
  struct hive_thread *thread = own_thread(number);
  return thread ? (long)thread->lanes[party].sp : -EINVAL;
}

/* The signal path has filled in the record. Its signal stack now holds a
 * context, which the next signal must not overwrite. */
long hive_suspend(size_t number) {
  struct hive_thread *suspended = hive_thread_at(number);
  for (size_t n = 1; n <= hive_state->thread_count; n++) {
    struct hive_thread *thread = own_thread(n);
    if (n != number && is_abandoned(thread, state_of(suspended)->handler_sp) &&
        seize(thread))
      release(thread);
  }
  return use_signal_stack(NULL);
}
