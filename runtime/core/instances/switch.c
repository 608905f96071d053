/* Takes a thread between the lobby and an instance.
 *
 * A jump can end calls without a word. The gates notice, and then start the
 * next call higher up the lobby's stack, which is how they are noticed here.
 */
#include "instances.h"
#include "runtime/core/jump.h"

/* Makes each call's place in the lobby lower than the last one's. */
#define LOBBY_STEP 16

/* As in a door. */
struct sizes {
  uint32_t arguments, result;
};

static size_t larger(struct sizes sizes) {
  return sizes.arguments > sizes.result ? sizes.arguments : sizes.result;
}

static uintptr_t in_lobby(const struct hive_post *post, uintptr_t address) {
  return hive_labelled(address, hive_post_party(post));
}

static uint32_t lobby_offset(struct hive_post *post) {
  return *hive_lobby_pointer(post) % HIVE_DATA_TOP;
}

static uint32_t use_selected(const struct hive_post *post) {
  unsigned party = hive_post_party(post);
  uint64_t handle = __atomic_load_n(&__hive_selected[party], __ATOMIC_RELAXED);
  if (!handle)
    hive_trap(HIVE_TRAP_NO_INSTANCE, NULL);
  uint32_t index = hive_handle_index(handle);
  if (index > __atomic_load_n(&hive_family(party)->instances.count,
                              __ATOMIC_ACQUIRE) ||
      !index || !(handle >> HIVE_GENERATION_SHIFT & 1))
    hive_trap(HIVE_TRAP_STALE_INSTANCE, NULL);

  struct hive_instance *instance = hive_instance_at(party, index);
  uint64_t state = __atomic_load_n(&instance->state, __ATOMIC_RELAXED);
  do
    if ((state ^ handle) >> HIVE_GENERATION_SHIFT)
      hive_trap(HIVE_TRAP_STALE_INSTANCE, NULL);
  while (!__atomic_compare_exchange_n(&instance->state, &state, state + 1, true,
                                      __ATOMIC_ACQUIRE, __ATOMIC_RELAXED));
  if (instance->owner && !hive_may_enter(party, instance, post->thread))
    hive_trap(HIVE_TRAP_INSTANCE_DENIED, NULL);
  return index;
}

static struct hive_call *call_with_site(struct hive_post *post,
                                        uintptr_t site) {
  for (struct hive_call *call = post->calls + post->depth;
       call-- > post->calls;)
    if (site >= hive_in_lane(post, call->ready) &&
        site < hive_in_lane(post, call->top))
      return call;
  hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
}

static uintptr_t enter(struct hive_post *post, uintptr_t message,
                       struct sizes sizes, bool is_landing) {
  uint32_t lobby = lobby_offset(post);
  hive_end_calls_below(post, lobby + larger(sizes));
  message = in_lobby(post, message);

  /* A jump continues a call that was let in already. */
  const struct hive_call *target =
      is_landing ? call_with_site(post, ((struct hive_landing *)message)->site)
                 : NULL;
  if (target)
    __atomic_add_fetch(
        &hive_instance_at(hive_post_party(post), target->instance)->state, 1,
        __ATOMIC_ACQUIRE);
  const struct hive_call *call = hive_begin_call(
      post, target ? target->instance : use_selected(post), lobby - LOBBY_STEP,
      larger(sizes), target ? target->sites : 0);

  *hive_lobby_pointer(post) = hive_in_lane(post, call->lobby);
  post->data_sp = hive_in_lane(post, call->top - larger(sizes));
  hive_copy(hive_labelled(post->data_sp, post->label), message,
            sizes.arguments);
  return post->data_sp;
}

static void leave(struct hive_post *post, uintptr_t message,
                  struct sizes sizes) {
  const struct hive_call *call = hive_innermost_call(post);
  uintptr_t copy = hive_in_lane(post, call->top - larger(sizes));
  hive_copy(in_lobby(post, message), hive_labelled(copy, post->label),
            sizes.result);
  *hive_lobby_pointer(post) = hive_in_lane(post, call->lobby + LOBBY_STEP);
  hive_end_call(post);
}

static uintptr_t call_out(struct hive_post *post, uintptr_t message,
                          struct sizes sizes) {
  struct hive_call *call = hive_innermost_call(post);
  call->data_sp = post->data_sp;
  call->message = message;
  *hive_lobby_pointer(post) = hive_in_lane(post, call->lobby);
  uintptr_t room = hive_lobby_room(post, message, larger(sizes));
  if (room != message)
    hive_copy(in_lobby(post, room), hive_labelled(message, post->label),
              sizes.arguments);
  hive_pause_call(post);
  return room;
}

static void come_back(struct hive_post *post, struct sizes sizes) {
  uint32_t lobby = lobby_offset(post);
  hive_end_calls_below(post, lobby);
  const struct hive_call *call = hive_innermost_call(post);
  if (!post->depth || call->lobby != lobby)
    hive_trap(HIVE_TRAP_BAD_RETURN, NULL);
  uintptr_t room = hive_lobby_room(post, call->message, larger(sizes));
  hive_run_call(post);
  if (room != call->message)
    hive_copy(hive_labelled(call->message, post->label), in_lobby(post, room),
              sizes.result);
  post->data_sp = call->data_sp;
}

static void unwind(struct hive_post *post, uintptr_t site) {
  const struct hive_call *target = call_with_site(post, site);
  if (target->instance != post->running)
    hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
  if (target == hive_innermost_call(post))
    return;
  hive_end_calls_below(post, target->lobby);
  hive_run_call(post);
  post->data_sp = post->data_limit;
}

static uintptr_t dispatch(long what, uintptr_t a, uintptr_t b,
                          struct hive_post *post) {
  struct sizes sizes = {(uint32_t)b, (uint32_t)(b >> 32)};
  bool is_from_lobby = what == HIVE_SWITCH_ENTER || what == HIVE_SWITCH_LAND ||
                       what == HIVE_SWITCH_RESUME;
  if (is_from_lobby == (post->running != 0))
    hive_trap(HIVE_TRAP_BAD_DOOR, NULL);
  if (is_from_lobby && hive_has_forked(hive_post_party(post)))
    __hive_request(HIVE_REQUEST_SETTLE, false, 0);
  if (what == HIVE_SWITCH_ENTER || what == HIVE_SWITCH_LAND)
    return enter(post, a, sizes, what == HIVE_SWITCH_LAND);
  if (what == HIVE_SWITCH_LEAVE)
    leave(post, a, sizes);
  else if (what == HIVE_SWITCH_PAUSE)
    return call_out(post, a, sizes);
  else if (what == HIVE_SWITCH_RESUME)
    come_back(post, sizes);
  else if (what == HIVE_SWITCH_GROW)
    hive_grow_call(post, a);
  else
    unwind(post, a);
  return 0;
}

uintptr_t hive_switch(long what, uintptr_t a, uintptr_t b,
                      struct hive_post *post) {
  post->is_switching = true;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  uintptr_t result = dispatch(what, a, b, post);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  post->is_switching = false;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (__builtin_expect(post->has_deferred, 0)) {
    post->has_deferred = false;
    hive_syscall(SYS_rt_sigprocmask, SIG_SETMASK, (uintptr_t)&post->signal_mask,
                 0, sizeof post->signal_mask, 0);
  }
  return result;
}
