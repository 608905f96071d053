/* The states of a call into an instance:
 *
 *   begin ──► running ◄──► paused
 *                └──► end ◄──┘
 *
 * Only a post's innermost call can be running, and only that holds a label.
 * Every call counts as a user, so its instance cannot be destroyed.
 */
#ifndef HIVE_CALLS_H
#define HIVE_CALLS_H

#include "instances.h"
#include "runtime/core/recovery/abi.h"

/* Room for the first frames, so that a short call need not grow its stack. */
#define FIRST_FRAMES 192
#define STACK_STEP 256
#define GROUP_PAGE 4096

void hive_take_deferred_signal(const struct hive_post *post);

/* No signal interrupts a *change* from one of those states to another. */
static inline void begin_change(struct hive_post *post, bool is_in_instance) {
  post->is_switching = true;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (__builtin_expect(is_in_instance != (post->running != 0), 0))
    hive_trap(HIVE_TRAP_BAD_DOOR, NULL);
}

static inline uintptr_t end_change(struct hive_post *post, uintptr_t result) {
  __atomic_store_n(&post->is_switching, false, __ATOMIC_RELEASE);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (__builtin_expect(post->has_deferred, 0))
    hive_take_deferred_signal(post);
  return result;
}

/* A trap during a change is fatal. One after it may be rewound. */
#define GIVE_UP_CHANGE(post, reason)                                           \
  do {                                                                         \
    end_change(post, 0);                                                       \
    hive_trap(reason, NULL);                                                   \
  } while (0)

/* During a change, before a paused call runs again. Whoever discards its
 * instance either finds the change under way, or is noticed here. */
static inline bool hive_is_dead_call(const struct hive_post *post,
                                     const struct hive_call *call) {
  if (!hive_may_discard())
    return false;
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  return call->life !=
         __atomic_load_n(
             &hive_instance_at(hive_post_party(post), call->instance)->life,
             __ATOMIC_RELAXED);
}

static inline struct hive_context *context_of(struct hive_post *post,
                                              unsigned label) {
  return (void *)hive_labelled(hive_in_lane(post, HIVE_LANE_CONTEXT), label);
}

static inline void set_ready(struct hive_post *post, unsigned label,
                             uint32_t ready) {
  context_of(post, label)->data_limit = post->data_limit =
      hive_in_lane(post, ready);
}

/* The label is held already. */
static inline void start_running(struct hive_post *post, uint32_t index,
                                 unsigned label, uint32_t ready, uint32_t sites,
                                 uint32_t life) {
  unsigned party = hive_post_party(post);
  const struct hive_instance *instance = hive_instance_at(party, index);
  uintptr_t shift = hive_pool_address(party, instance->variables) -
                    hive_family(party)->origin;
  uint64_t state = instance->state;
  __atomic_store_n(&post->running, index, __ATOMIC_RELAXED);
  post->label = label;
  post->shift = shift;
  hive_open_context(post, label);

  struct hive_context *context = context_of(post, label);
  context->tenure = instance->tenure;
  context->generation = state >> HIVE_GENERATION_SHIFT;
  context->index = index;
  context->thread = post->thread;
  context->shift = shift;
  context->epoch = hive_family(party)->epoch;
  context->life = life;
  context->sites = sites;
  set_ready(post, label, ready);
}

/* Returns the list of sites, which the gates would follow into frames that they
 * cannot reach. */
static inline uint32_t stop_running(struct hive_post *post) {
  hive_close_context(post);
  struct hive_context *context = context_of(post, hive_post_party(post));
  uint32_t sites = context->sites;
  context->sites = 0;
  __atomic_store_n(&post->running, 0, __ATOMIC_RELAXED);
  return sites;
}

static inline void label_stack(struct hive_post *post, uint32_t from,
                               uint32_t to, unsigned label) {
  if (__builtin_expect(from < post->lowest, 0))
    post->lowest = from;
  hive_claim_stack(post, from, to);
  hive_label(hive_post_party(post), hive_in_lane(post, from), to - from, label);
}

static inline _Noreturn void lack_stack(struct hive_post *post,
                                        uint32_t index) {
  __atomic_sub_fetch(&hive_instance_at(hive_post_party(post), index)->state, 1,
                     __ATOMIC_RELAXED);
  GIVE_UP_CHANGE(post, HIVE_TRAP_STACK_OVERFLOW);
}

/* Returns where on its stack the call has room for its message. */
__attribute__((always_inline)) static inline uintptr_t
hive_begin_call(struct hive_post *post, uint32_t index, uint32_t lobby,
                uint32_t message_size, uint32_t sites, uint32_t life) {
  uint32_t depth = post->depth;
  struct hive_call *call = &post->calls[depth];
  uint32_t top = HIVE_INSTANCE_STACK_TOP;
  if (__builtin_expect(depth, 0)) {
    top = call[-1].ready - HIVE_GAP;
    unsigned party = hive_post_party(post);
    if (hive_group_of(party, index) != hive_group_of(party, call[-1].instance))
      top &= -GROUP_PAGE;
    if (depth + 1 >= HIVE_MAX_CALLS)
      lack_stack(post, index);
    if ((uintptr_t)(call + 1) - (uintptr_t)post > post->mapped &&
        __hive_request(HIVE_REQUEST_EXTEND_POST, 0, 0))
      hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  }
  if (top < HIVE_DATA_FLOOR + FIRST_FRAMES + (size_t)message_size)
    lack_stack(post, index);
  uint32_t ready = (top - message_size - FIRST_FRAMES) & -STACK_STEP;

  unsigned label = hive_hold_label(post, index);
  call->lobby = lobby;
  call->ready = ready;
  call->top = top;
  call->life = life;
  call->outputs = 0;
  label_stack(post, ready, top, label);
  __atomic_store_n(&call->instance, index, __ATOMIC_RELAXED);
  __atomic_store_n(&post->depth, depth + 1, __ATOMIC_RELAXED);
  start_running(post, index, label, ready, sites, life);
  return hive_in_lane(post, top - message_size);
}

static inline void hive_run_call(struct hive_post *post) {
  const struct hive_call *call = hive_innermost_call(post);
  uint32_t index = call->instance;
  start_running(post, index, hive_hold_label(post, index), call->ready,
                call->sites, call->life);
}

static inline void hive_pause_call(struct hive_post *post) {
  struct hive_call *call = hive_innermost_call(post);
  call->sites = stop_running(post);
  hive_release_label(post, call->instance);
}

/* It grows by a quarter more, so that deep recursion asks seldom. */
static inline void hive_grow_call(struct hive_post *post, uintptr_t address) {
  struct hive_call *call = hive_innermost_call(post);
  if (address < hive_in_lane(post, HIVE_DATA_FLOOR))
    GIVE_UP_CHANGE(post, HIVE_TRAP_STACK_OVERFLOW);
  if (address >= hive_in_lane(post, call->ready))
    return;
  uint32_t ready = address % HIVE_DATA_TOP - (call->top - call->ready) / 4;
  ready = ready > HIVE_DATA_FLOOR ? ready & -STACK_STEP : HIVE_DATA_FLOOR;
  label_stack(post, ready, call->ready, post->label);
  call->ready = ready;
  set_ready(post, post->label, ready);
}

static inline void hive_end_call(struct hive_post *post, bool is_running) {
  unsigned party = hive_post_party(post);
  uint32_t depth = post->depth;
  struct hive_call *call = hive_innermost_call(post);
  uint32_t index = call->instance;
  struct hive_range stack = hive_call_stack(post, call);
  if (is_running)
    stop_running(post);
  else
    hive_lock_labels(party);

  hive_wipe(party, stack.start, stack.end - stack.start);
  __atomic_store_n(&call->instance, 0, __ATOMIC_RELAXED);
  __atomic_store_n(&post->depth, depth - 1, __ATOMIC_RELAXED);

  if (is_running)
    hive_release_label(post, index);
  else
    hive_unlock_labels(party);
  __atomic_sub_fetch(&hive_instance_at(party, index)->state, 1,
                     __ATOMIC_RELEASE);
}

/* Ends the calls whose `lobby` is below this one. */
static inline void hive_end_calls_below(struct hive_post *post,
                                        uint32_t lobby) {
  while (post->depth && hive_innermost_call(post)->lobby < lobby) {
    long before = hive_visit_group(hive_group_of(
        hive_post_party(post), hive_innermost_call(post)->instance));
    hive_end_call(post, post->running);
    hive_visit_group(before);
  }
}

#endif
