/* Takes a thread between the lobby and an instance.
 *
 * A jump can end calls without a word. The gates notice, and then start the
 * next call higher up the lobby's stack, which is how they are noticed here.
 */
#include "calls.h"
#include "runtime/core/jump.h"

/* Makes each call's place in the lobby lower than the last one's. */
#define LOBBY_STEP 16

/* Each change is a function of its own, with all but its rare paths in line. */
#define CHANGE __attribute__((noinline, flatten)) static uintptr_t
#define RARE __attribute__((cold, noinline)) static
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* As in a door. */
struct sizes {
  uint32_t arguments, result;
};

static uint32_t larger(struct sizes sizes) {
  return sizes.arguments > sizes.result ? sizes.arguments : sizes.result;
}

static void copy_message(uintptr_t to, uintptr_t from, uint32_t size) {
#pragma nounroll
  for (size_t i = 0; i < size / sizeof(uint64_t); i += 2) {
    uint64_t first = ((const uint64_t *)from)[i],
             second = ((const uint64_t *)from)[i + 1];
    ((uint64_t *)to)[i] = first;
    ((uint64_t *)to)[i + 1] = second;
  }
}

static uintptr_t in_lobby(const struct hive_post *post, uintptr_t address) {
  return hive_labelled(address, hive_post_party(post));
}

RARE void take_deferred_signal(const struct hive_post *post) {
  while (__atomic_load_n(&post->has_deferred, __ATOMIC_RELAXED))
    hive_ask_to_yield(hive_syscall(SYS_gettid, 0, 0, 0, 0, 0));
}

static void begin_change(struct hive_post *post, bool is_in_instance) {
  post->is_switching = true;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (UNLIKELY(is_in_instance != (post->running != 0)))
    hive_trap(HIVE_TRAP_BAD_DOOR, NULL);
}

static uintptr_t end_change(struct hive_post *post, uintptr_t result) {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  post->is_switching = false;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (UNLIKELY(post->has_deferred))
    take_deferred_signal(post);
  return result;
}

RARE void catch_up(struct hive_post *post, uint32_t lobby) {
  if (hive_has_forked(hive_post_party(post)))
    __hive_request(HIVE_REQUEST_SETTLE, false, 0);
  hive_end_calls_below(post, lobby);
}

/* Returns the lobby's pointer. The gate has put `size` bytes there. */
static uint32_t begin_in_lobby(struct hive_post *post, uint32_t size) {
  begin_change(post, false);
  uint32_t lobby = *hive_lobby_pointer(post) % HIVE_DATA_TOP;
  if (UNLIKELY(
          hive_has_forked(hive_post_party(post)) ||
          (post->depth && hive_innermost_call(post)->lobby < lobby + size)))
    catch_up(post, lobby + size);
  return lobby;
}

RARE _Noreturn void refuse(uint64_t handle) {
  if (!handle)
    hive_trap(HIVE_TRAP_NO_INSTANCE, NULL);
  hive_trap(HIVE_TRAP_STALE_INSTANCE, NULL);
}

static uint32_t use_selected(const struct hive_post *post) {
  unsigned party = hive_post_party(post);
  uint64_t handle = __atomic_load_n(&__hive_selected[party], __ATOMIC_RELAXED);
  uint32_t index = hive_handle_index(handle);
  if (index - 1 >=
      __atomic_load_n(&hive_family(party)->instances.count, __ATOMIC_ACQUIRE))
    refuse(handle);

  struct hive_instance *instance = hive_instance_at(party, index);
  uint64_t state = __atomic_fetch_add(&instance->state, 1, __ATOMIC_ACQUIRE);
  if ((state ^ handle) >> HIVE_GENERATION_SHIFT ||
      !(state >> HIVE_GENERATION_SHIFT & 1)) {
    __atomic_sub_fetch(&instance->state, 1, __ATOMIC_RELAXED);
    refuse(handle);
  }
  if (UNLIKELY(instance->owner) &&
      !hive_may_enter(party, instance, post->thread)) {
    __atomic_sub_fetch(&instance->state, 1, __ATOMIC_RELAXED);
    hive_trap(HIVE_TRAP_INSTANCE_DENIED, NULL);
  }
  return index;
}

static uintptr_t begin_call(struct hive_post *post, uintptr_t message,
                            struct sizes sizes, uint32_t lobby, uint32_t index,
                            uint32_t sites) {
  uintptr_t copy =
      hive_begin_call(post, index, lobby - LOBBY_STEP, larger(sizes), sites);
  *hive_lobby_pointer(post) = hive_in_lane(post, lobby - LOBBY_STEP);
  post->data_sp = copy;
  copy_message(hive_labelled(copy, post->label), in_lobby(post, message),
               sizes.arguments);
  return end_change(post, copy);
}

CHANGE enter(uintptr_t message, struct sizes sizes, struct hive_post *post) {
  uint32_t lobby = begin_in_lobby(post, larger(sizes));
  return begin_call(post, message, sizes, lobby, use_selected(post), 0);
}

CHANGE leave(uintptr_t message, struct sizes sizes, struct hive_post *post) {
  begin_change(post, true);
  const struct hive_call *call = hive_innermost_call(post);
  uintptr_t copy = hive_in_lane(post, call->top - larger(sizes));
  copy_message(in_lobby(post, message), hive_labelled(copy, post->label),
               sizes.result);
  *hive_lobby_pointer(post) = hive_in_lane(post, call->lobby + LOBBY_STEP);
  hive_end_call(post, true);
  return end_change(post, 0);
}

CHANGE call_out(uintptr_t message, struct sizes sizes, struct hive_post *post) {
  begin_change(post, true);
  struct hive_call *call = hive_innermost_call(post);
  call->data_sp = post->data_sp;
  call->message = message;
  *hive_lobby_pointer(post) = hive_in_lane(post, call->lobby);
  uintptr_t room = hive_lobby_room(post, message, larger(sizes));
  if (room != message)
    copy_message(in_lobby(post, room), hive_labelled(message, post->label),
                 sizes.arguments);
  hive_pause_call(post);
  return end_change(post, room);
}

CHANGE come_back(struct sizes sizes, struct hive_post *post) {
  uint32_t lobby = begin_in_lobby(post, 0);
  const struct hive_call *call = hive_innermost_call(post);
  if (UNLIKELY(!post->depth || call->lobby != lobby))
    hive_trap(HIVE_TRAP_BAD_RETURN, NULL);
  uintptr_t message = call->message;
  uintptr_t room = hive_lobby_room(post, message, larger(sizes));
  hive_run_call(post);
  if (room != message)
    copy_message(hive_labelled(message, post->label), in_lobby(post, room),
                 sizes.result);
  post->data_sp = call->data_sp;
  return end_change(post, 0);
}

CHANGE grow(uintptr_t address, struct hive_post *post) {
  begin_change(post, true);
  hive_grow_call(post, address);
  return end_change(post, 0);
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

/* A jump continues a call that was let in already. */
RARE uintptr_t land(uintptr_t message, struct sizes sizes,
                    struct hive_post *post) {
  uint32_t lobby = begin_in_lobby(post, larger(sizes));
  const struct hive_landing *landing = (const void *)in_lobby(post, message);
  const struct hive_call *target = call_with_site(post, landing->site);
  __atomic_add_fetch(
      &hive_instance_at(hive_post_party(post), target->instance)->state, 1,
      __ATOMIC_ACQUIRE);
  return begin_call(post, message, sizes, lobby, target->instance,
                    target->sites);
}

RARE uintptr_t unwind(uintptr_t site, struct hive_post *post) {
  begin_change(post, true);
  const struct hive_call *target = call_with_site(post, site);
  if (target->instance != post->running)
    hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
  if (target != hive_innermost_call(post)) {
    hive_end_calls_below(post, target->lobby);
    hive_run_call(post);
    post->data_sp = post->data_limit;
  }
  return end_change(post, 0);
}

__attribute__((noinline)) static uintptr_t
change_otherwise(long what, uintptr_t a, struct sizes sizes,
                 struct hive_post *post) {
  if (what == HIVE_SWITCH_PAUSE)
    return call_out(a, sizes, post);
  if (what == HIVE_SWITCH_RESUME)
    return come_back(sizes, post);
  if (what == HIVE_SWITCH_GROW)
    return grow(a, post);
  return what == HIVE_SWITCH_LAND ? land(a, sizes, post) : unwind(a, post);
}

/* With every case here, each entry would go through a table of jumps. */
uintptr_t hive_switch(long what, uintptr_t a, uintptr_t b,
                      struct hive_post *post) {
  struct sizes sizes = {(uint32_t)b, (uint32_t)(b >> 32)};
  if (what == HIVE_SWITCH_ENTER)
    return enter(a, sizes, post);
  if (what == HIVE_SWITCH_LEAVE)
    return leave(a, sizes, post);
  return change_otherwise(what, a, sizes, post);
}
