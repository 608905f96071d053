/* The life of a thread's record.
 *
 * Of a thread's records at most one is active; the rest are suspended for
 * signal handlers. While one is active, the kernel's signal stack is that
 * record's.
 */
#include "recovery/recovery.h"

struct hive_thread *hive_own_thread(size_t number) {
  if (number == 0 || number > hive_state->thread_count)
    return NULL;
  struct hive_thread *thread = hive_thread_at(number);
  return thread->owner && thread->owner == hive_thread_pointer() ? thread
                                                                 : NULL;
}

/* The list that has the calling thread's records, among others. */
static uint16_t *own_list(void) {
  const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  return &hive_state->records[hive_thread_pointer() * golden_ratio >>
                              (64 - HIVE_OWNER_HASH_BITS)];
}

/* A list changes in one store, so the child of a fork finds it whole. */
static void add_to(uint16_t *list, struct hive_thread *thread) {
  thread->next = *list;
  __atomic_store_n(list, hive_thread_number((uintptr_t)thread),
                   __ATOMIC_RELEASE);
}

static void remove_from(uint16_t *list, const struct hive_thread *thread) {
  while (hive_thread_at(*list) != thread)
    list = &hive_thread_at(*list)->next;
  __atomic_store_n(list, thread->next, __ATOMIC_SEQ_CST);
}

struct hive_thread *hive_active_thread(void) {
  for (size_t n = *own_list(); n; n = hive_thread_at(n)->next) {
    struct hive_thread *thread = hive_own_thread(n);
    if (thread && !thread->signal_frame)
      return thread;
  }
  return NULL;
}

static long set_signal_stack(uintptr_t address, size_t size) {
  if (hive_state->memory->is_closed_to_kernel)
    return 0;
  stack_t stack = {.ss_sp = (void *)address,
                   .ss_flags = size ? 0 : SS_DISABLE,
                   .ss_size = size};
  return hive_syscall(SYS_sigaltstack, (uintptr_t)&stack, 0, 0, 0, 0);
}

/* The kernel may write a frame there with every party's rights. */
long hive_offer_signal_stack(uintptr_t address, size_t size) {
  if (hive_active_thread())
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
  remove_from(own_list(), thread);
  hive_close_posts(thread);
  hive_state->gates->close(thread);
  hive_zero((uintptr_t)thread, sizeof *thread);
  hive_zero((uintptr_t)hive_standing(thread), sizeof(struct hive_standing));
  add_to(&hive_state->free_records, thread);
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
  struct hive_thread *thread = hive_active_thread();
  if (thread && hive_state->gates->take(thread)) {
    remove_from(own_list(), thread);
    thread->owner = UINTPTR_MAX;
  } else if (thread) {
    release(thread);
  }
}

long hive_activate(struct hive_thread *thread, unsigned busy) {
  struct hive_range stack = hive_state->gates->signal_stack(thread);
  long error = set_signal_stack(stack.start, stack.end - stack.start);
  if (!error)
    hive_state->gates->give_back(thread, busy);
  return error;
}

static long take_free_number(void) {
  size_t number = hive_state->free_records;
  if (number) {
    remove_from(&hive_state->free_records, hive_thread_at(number));
    return (long)number;
  }
  number = hive_state->thread_count + 1;
  if (number == HIVE_MAX_THREADS)
    return -EAGAIN;
  long error = hive_state->gates->prepare(hive_thread_at(number));
  return error ? error : (long)++hive_state->thread_count;
}

long hive_attach(uintptr_t errno_address, size_t outer) {
  if (!hive_thread_pointer())
    return -EINVAL;
  retire_active_thread();
  long error = hive_state->memory->check_thread();
  long number = error ? error : take_free_number();
  if (number < 0)
    return number;
  struct hive_thread *thread = hive_thread_at(number);
  thread->owner = hive_thread_pointer();
  add_to(own_list(), thread);
  hive_inherit_locals(thread, outer);
  if (hive_may_discard())
    hive_note_thread(thread);
  thread->id = thread->outer
                   ? hive_thread_at(thread->outer)->id
                   : ++hive_state->attached * HIVE_MAX_THREADS + number;
  if ((error = hive_state->gates->open(thread, errno_address)) ||
      (error = hive_activate(thread, 0)))
    release(thread);
  return error ? error : number;
}

/* Number 0 asks for every record of the calling thread, which is ending. */
long hive_detach(size_t number) {
  long error = 0;
  for (size_t n = *own_list(), next; n; n = next) {
    next = hive_thread_at(n)->next;
    struct hive_thread *thread = hive_own_thread(n);
    if (!thread || (number && n != number) || !seize(thread))
      continue;
    if (number)
      error = hive_hand_back_locals(thread);
    release(thread);
  }
  hive_offer_signal_stack(0, 0);
  return error;
}

void hive_close_lane(struct hive_thread *thread, unsigned party) {
  size_t page = hive_state->page_size;
  hive_state->memory->unmap(hive_lane_start(thread, party) + page,
                            HIVE_DATA_TOP - page);
  thread->open_locals &= ~(1U << party);
}

long hive_open_lane(size_t number, uintptr_t party) {
  struct hive_thread *thread = hive_own_thread(number);
  if (!thread || thread->signal_frame || party == HIVE_HOST_PARTY ||
      party > __hive_image.domain_count)
    return -EINVAL;
  if (hive_has_lane(thread, party))
    return 0;

  long error = hive_open_locals(thread, party);
  if (error || (error = hive_open_post(thread, party)) ||
      (error = hive_state->gates->open_lane(thread, party))) {
    hive_close_lane(thread, party);
    return error;
  }
  thread->open_lanes |= 1U << party;
  if (!hive_has_instances(party))
    hive_join_life(thread, party);
  __atomic_or_fetch(&thread->open_posts, hive_has_instances(party) << party,
                    __ATOMIC_RELEASE);
  return 0;
}

long hive_drop_calls(size_t number, uintptr_t sp) {
  struct hive_thread *thread = hive_own_thread(number);
  if (!thread || thread->signal_frame)
    return -EINVAL;
  unsigned busy = hive_state->gates->take(thread);
  hive_state->gates->drop_calls(thread, sp, busy);
  hive_drop_instance_calls(thread, busy);
  hive_state->gates->give_back(thread, busy);
  return 0;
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
  hive_standing(thread)->doomed = 0;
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
