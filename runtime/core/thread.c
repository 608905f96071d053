/* The life of a thread's record.
 *
 * Of a thread's records at most one is active; the rest are suspended for
 * signal handlers. While one is active, the kernel's signal stack is that
 * record's.
 */
#include "trusted.h"

struct hive_thread *hive_own_thread(size_t number) {
  if (number == 0 || number > hive_state->thread_count)
    return NULL;
  struct hive_thread *thread = hive_thread_at(number);
  return thread->owner && thread->owner == hive_thread_pointer() ? thread
                                                                 : NULL;
}

static struct hive_thread *active_thread(void) {
  for (size_t number = 1; number <= hive_state->thread_count; number++) {
    struct hive_thread *thread = hive_own_thread(number);
    if (thread && !thread->signal_frame)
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

/* The kernel may write a frame there with every party's rights. */
long hive_offer_signal_stack(uintptr_t address, size_t size) {
  if (active_thread())
    return 0;
  address = hive_unlabelled(address);
  size_t top = hive_state->signal_stack_size;
  if (top > size)
    top = size;
  if (size && !hive_is_public(address + size - top, top))
    return -EPERM;
  return set_signal_stack(address, size);
}

/* Unmapping is the wipe: no frame outlives its thread. */
static void release(struct hive_thread *thread) {
  hive_state->gates->close(thread);
  hive_zero((uintptr_t)thread, sizeof *thread);
}

static bool take_if_idle(struct hive_thread *thread) {
  unsigned busy = hive_state->gates->take(thread);
  if (busy)
    hive_state->gates->give_back(thread, busy);
  return !busy;
}

/* Takes a record from the host or from a suspended context. */
static bool seize(struct hive_thread *thread) {
  return __atomic_exchange_n(&thread->signal_frame, 0, __ATOMIC_ACQUIRE) ||
         take_if_idle(thread);
}

/* An active record that the host has lost track of, or that belonged to another
 * thread of a fork's parent, makes way. One that is in use is only disowned. */
static void retire_active_thread(void) {
  struct hive_thread *thread = active_thread();
  if (thread && hive_state->gates->take(thread))
    thread->owner = UINTPTR_MAX;
  else if (thread)
    release(thread);
}

long hive_activate(struct hive_thread *thread, unsigned busy) {
  struct hive_range stack = hive_state->gates->signal_stack(thread);
  long error = set_signal_stack(stack.start, stack.end - stack.start);
  if (!error)
    hive_state->gates->give_back(thread, busy);
  return error;
}

static long find_free_number(void) {
  size_t number = 1;
  while (number <= hive_state->thread_count && hive_thread_at(number)->owner)
    number++;
  if (number <= hive_state->thread_count)
    return (long)number;
  if (number == HIVE_MAX_THREADS)
    return -EAGAIN;
  long error = hive_state->gates->prepare(hive_thread_at(number));
  return error ? error : (long)++hive_state->thread_count;
}

long hive_attach(uintptr_t errno_address) {
  if (!hive_thread_pointer())
    return -EINVAL;
  retire_active_thread();
  long error = hive_state->memory->check_thread();
  long number = error ? error : find_free_number();
  if (number < 0)
    return number;
  struct hive_thread *thread = hive_thread_at(number);
  thread->owner = hive_thread_pointer();
  if ((error = hive_state->gates->open(thread, errno_address)) ||
      (error = hive_activate(thread, 0)))
    release(thread);
  return error ? error : number;
}

/* Number 0 asks for every record of the calling thread, which is ending. */
long hive_detach(size_t number) {
  size_t last = number ? number : hive_state->thread_count;
  for (size_t n = number; n <= last && n < HIVE_MAX_THREADS; n++) {
    struct hive_thread *thread = hive_own_thread(n);
    if (thread && seize(thread))
      release(thread);
  }
  return hive_offer_signal_stack(0, 0);
}

static long open_thread_locals(uintptr_t address, unsigned party) {
  struct hive_range initial =
      hive_loaded_range(hive_domain(party)->thread_locals);
  size_t size = initial.end - initial.start;
  if (!size)
    return 0;
  long error = hive_state->memory->map(
      address, hive_round_up(size, hive_state->page_size), party);
  if (!error)
    hive_copy(hive_labelled(address, party),
              hive_labelled(initial.start, party), size);
  return error;
}

long hive_open_lane(size_t number, uintptr_t party) {
  struct hive_thread *thread = hive_own_thread(number);
  if (!thread || thread->signal_frame || party == HIVE_HOST_PARTY ||
      party > __hive_image.domain_count)
    return -EINVAL;
  if (hive_has_lane(thread, party))
    return 0;

  uintptr_t start = hive_lane_start(thread, party);
  long error = open_thread_locals(start + HIVE_LANE_THREAD_LOCALS, party);
  if (error || (error = hive_state->gates->open_lane(thread, party)))
    hive_state->memory->unmap(start + hive_state->page_size,
                              HIVE_DATA_TOP - hive_state->page_size);
  else
    thread->open_lanes |= 1U << party;
  return error;
}

long hive_suspend(size_t number) {
  struct hive_thread *thread = hive_own_thread(number);
  if (!thread || thread->signal_frame || !take_if_idle(thread))
    return -EINVAL;
  thread->signal_frame = NO_SIGNAL_FRAME;
  return 0;
}

/* Any context that the record holds is abandoned. The calls around it stay, and
 * the gates drop them as after any longjmp: wherever a signal stops a gate,
 * what it has stored so far is consistent. */
long hive_restore(size_t number) {
  struct hive_thread *thread = hive_own_thread(number);
  if (!thread || !thread->signal_frame)
    return -EINVAL;
  retire_active_thread();
  uintptr_t frame = thread->signal_frame;
  if (!seize(thread))
    return -EINVAL;
  if (frame > NO_SIGNAL_FRAME &&
      hive_is_runtime_stack(hive_interrupted_frame((void *)frame).sp))
    hive_state->gates->abandon(thread, (void *)frame);
  long error = hive_activate(thread, 0);
  if (error)
    release(thread);
  return error;
}
