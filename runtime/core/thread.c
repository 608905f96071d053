/* The life of a thread's record, and of the stacks in its lanes.
 *
 * Of a thread's records at most one is active; the rest are suspended for
 * signal handlers. While one is active, the kernel's signal stack is that
 * record's.
 */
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

static struct hive_thread *active_thread(void) {
  for (size_t number = 1; number <= hive_state->thread_count; number++) {
    struct hive_thread *thread = own_thread(number);
    if (thread && !state_of(thread)->signal_frame)
      return thread;
  }
  return NULL;
}

static long set_signal_stack(uintptr_t address, size_t size) {
  stack_t stack = {.ss_sp = (void *)address,
                   .ss_flags = size ? 0 : SS_DISABLE,
                   .ss_size = size};
  return hive_syscall(SYS_sigaltstack, (uintptr_t)&stack, 0, 0, 0, 0);
}

long hive_offer_signal_stack(uintptr_t address, size_t size) {
  return active_thread() ? 0 : set_signal_stack(hive_unlabelled(address), size);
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

/* An active record that the host has lost track of, or that belonged to another
 * thread of a fork's parent, makes way. One that is in use is only disowned. */
static void retire_active_thread(void) {
  struct hive_thread *thread = active_thread();
  if (thread && seize(thread))
    release(thread);
  else if (thread)
    state_of(thread)->owner = UINTPTR_MAX;
}

static long activate(struct hive_thread *thread) {
  long error = set_signal_stack((uintptr_t)thread + HIVE_SIGNAL_STACK,
                                hive_state->signal_stack_size);
  if (error)
    release(thread);
  else
    __atomic_store_n(&state_of(thread)->claim, self(), __ATOMIC_RELEASE);
  return error;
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

long hive_attach(uintptr_t errno_address) {
  retire_active_thread();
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
  error = activate(thread);
  return error ? error : number;
}

/* Number 0 asks for every record of the calling thread, which is ending. */
long hive_detach(size_t number) {
  size_t last = number ? number : hive_state->thread_count;
  for (size_t n = number; n <= last && n < HIVE_MAX_THREADS; n++) {
    struct hive_thread *thread = own_thread(n);
    if (thread && seize(thread))
      release(thread);
  }
  return hive_offer_signal_stack(0, 0);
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
  lane->errno_address = (int *)(label | (start + HIVE_LANE_ERRNO));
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

long hive_suspend(size_t number) {
  struct hive_thread *thread = own_thread(number);
  if (!thread ||
      !__atomic_exchange_n(&state_of(thread)->claim, 0, __ATOMIC_ACQUIRE))
    return -EINVAL;
  state_of(thread)->signal_frame = NO_SIGNAL_FRAME;
  return 0;
}

/* Any context that the record holds is abandoned. Its crossings stay, and the
 * gates drop them as after any longjmp: they change a crossing and the host's
 * sp in one store, so a signal never finds the two out of step. */
long hive_restore(size_t number) {
  struct hive_thread *thread = own_thread(number);
  if (!thread || !state_of(thread)->signal_frame)
    return -EINVAL;
  retire_active_thread();
  return seize(thread) ? activate(thread) : -EINVAL;
}
