/* The states of a call into an instance:
 *
 *   begin ──► running ◄──► paused
 *                └──► end ◄──┘
 *
 * Only a post's innermost call can be running, and only that holds a label.
 * Every call counts as a user, so its instance cannot be destroyed.
 */
#include "instances.h"

/* Room for the first frames, so that a short call need not grow its stack. */
#define FIRST_FRAMES 192
#define STACK_STEP 256

static struct hive_context *context_of(struct hive_post *post) {
  return (void *)hive_labelled(hive_in_lane(post, HIVE_LANE_CONTEXT),
                               post->label);
}

static void set_ready(struct hive_post *post, const struct hive_call *call) {
  context_of(post)->data_limit = post->data_limit =
      hive_in_lane(post, call->ready);
}

/* The label is held already. */
static void start_running(struct hive_post *post, const struct hive_call *call,
                          unsigned label) {
  unsigned party = hive_post_party(post);
  uint32_t index = call->instance;
  const struct hive_instance *instance = hive_instance_at(party, index);
  __atomic_store_n(&post->running, index, __ATOMIC_RELAXED);
  post->label = label;
  post->shift = hive_pool_address(party, instance->variables) -
                hive_family(party)->origin;
  hive_open_context(post, label);

  struct hive_context *context = context_of(post);
  context->tenure = instance->tenure;
  context->instance = (instance->state & -(1UL << HIVE_GENERATION_SHIFT)) |
                      party << HIVE_INDEX_BITS | index;
  context->thread = post->thread;
  context->shift = post->shift;
  context->sites = call->sites;
  set_ready(post, call);
}

/* The gates would follow the sites into frames that they cannot reach. */
static void stop_running(struct hive_post *post, struct hive_call *call) {
  call->sites = context_of(post)->sites;
  hive_close_context(post);
  context_of(post)->sites = 0;
  __atomic_store_n(&post->running, 0, __ATOMIC_RELAXED);
}

static void label_down_to(struct hive_post *post, struct hive_call *call,
                          uint32_t ready, unsigned label) {
  if (ready < post->lowest)
    post->lowest = ready;
  hive_label(hive_post_party(post), hive_in_lane(post, ready),
             call->ready - ready, label);
  call->ready = ready;
}

struct hive_call *hive_begin_call(struct hive_post *post, uint32_t index,
                                  uint32_t lobby, size_t message_size,
                                  uint32_t sites) {
  uint32_t depth = post->depth;
  uint32_t top = depth ? hive_innermost_call(post)->ready - HIVE_GAP
                       : HIVE_INSTANCE_STACK_TOP;
  if (depth + 1 >= HIVE_MAX_CALLS ||
      top < HIVE_DATA_FLOOR + message_size + FIRST_FRAMES)
    hive_trap(HIVE_TRAP_STACK_OVERFLOW, NULL);
  struct hive_call *call = &post->calls[depth];
  if ((uintptr_t)(call + 1) - (uintptr_t)post > post->mapped &&
      __hive_request(HIVE_REQUEST_EXTEND_POST, 0, 0))
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);

  unsigned label = hive_hold_label(post, index);
  call->lobby = lobby;
  call->ready = call->top = top;
  call->sites = sites;
  label_down_to(post, call, (top - message_size - FIRST_FRAMES) & -STACK_STEP,
                label);
  __atomic_store_n(&call->instance, index, __ATOMIC_RELAXED);
  __atomic_store_n(&post->depth, depth + 1, __ATOMIC_RELAXED);
  start_running(post, call, label);
  return call;
}

void hive_run_call(struct hive_post *post) {
  const struct hive_call *call = hive_innermost_call(post);
  start_running(post, call, hive_hold_label(post, call->instance));
}

void hive_pause_call(struct hive_post *post) {
  struct hive_call *call = hive_innermost_call(post);
  stop_running(post, call);
  hive_release_label(post, call->instance);
}

/* It grows by a quarter more, so that deep recursion asks seldom. */
void hive_grow_call(struct hive_post *post, uintptr_t address) {
  struct hive_call *call = hive_innermost_call(post);
  uintptr_t floor = hive_in_lane(post, HIVE_DATA_FLOOR);
  if (address < floor)
    hive_trap(HIVE_TRAP_STACK_OVERFLOW, NULL);
  if (address >= hive_in_lane(post, call->ready))
    return;
  uint32_t ready = address % HIVE_DATA_TOP - (call->top - call->ready) / 4;
  label_down_to(post, call,
                ready > HIVE_DATA_FLOOR ? ready & -STACK_STEP : HIVE_DATA_FLOOR,
                post->label);
  set_ready(post, call);
}

void hive_end_call(struct hive_post *post) {
  unsigned party = hive_post_party(post);
  struct hive_call *call = hive_innermost_call(post);
  uint32_t index = call->instance;
  bool holds_label = post->running;
  if (holds_label)
    stop_running(post, call);
  else
    hive_lock_labels(party);

  struct hive_range stack = hive_call_stack(post, call);
  hive_wipe(party, stack.start, stack.end - stack.start);
  __atomic_store_n(&call->instance, 0, __ATOMIC_RELAXED);
  __atomic_store_n(&post->depth, post->depth - 1, __ATOMIC_RELAXED);

  if (holds_label)
    hive_release_label(post, index);
  else
    hive_unlock_labels(party);
  __atomic_sub_fetch(&hive_instance_at(party, index)->state, 1,
                     __ATOMIC_RELEASE);
}

void hive_end_calls_below(struct hive_post *post, uint32_t lobby) {
  while (post->depth && hive_innermost_call(post)->lobby < lobby)
    hive_end_call(post);
}
