/* Takes a thread between the lobby and an instance.
 *
 * A jump can end calls without a word. The gates notice, and then start the
 * next call higher up the lobby's stack, which is how they are noticed here.
 */
#include "calls.h"
#include "runtime/core/jump.h"

/* Makes each call's place in the lobby lower than the last one's. */
#define LOBBY_STEP 16

#define ROOM_FOR_CHANGE 2048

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

__attribute__((cold, noinline)) void
hive_take_deferred_signal(const struct hive_post *post) {
  while (__atomic_load_n(&post->has_deferred, __ATOMIC_RELAXED))
    hive_ask_to_yield(hive_syscall(SYS_gettid, 0, 0, 0, 0, 0));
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

/* The thread may have a dead call there, which must not seem to be changing. */
RARE void await_reset(struct hive_post *post, uint64_t handle) {
  end_change(post, 0);
  while (
      hive_is_resetting(__hive_request(HIVE_REQUEST_FINISH_RESET, handle, 0)))
    hive_nap();
  begin_change(post, false);
}

/* Counts a call as a user of an instance, and returns the life that it joins.
 */
static uint32_t use(struct hive_post *post, uint64_t handle) {
  unsigned party = hive_post_party(post);
  uint32_t index = hive_handle_index(handle);
  if (index - 1 >=
      __atomic_load_n(&hive_family(party)->instances.count, __ATOMIC_ACQUIRE))
    refuse(handle);

  struct hive_instance *instance = hive_instance_at(party, index);
  for (;; await_reset(post, handle)) {
    uint32_t life = __atomic_load_n(&instance->life, __ATOMIC_ACQUIRE);
    uint64_t state = __atomic_fetch_add(&instance->state, 1, __ATOMIC_ACQUIRE);
    bool is_stale = (state ^ handle) >> HIVE_GENERATION_SHIFT ||
                    !(state >> HIVE_GENERATION_SHIFT & 1);
    bool is_denied = !is_stale && UNLIKELY(instance->owner) &&
                     !hive_may_enter(party, instance, post->thread);
    if (!UNLIKELY(is_stale || is_denied || state & HIVE_DYING ||
                  life != __atomic_load_n(&instance->life, __ATOMIC_RELAXED)))
      return life;
    __atomic_sub_fetch(&instance->state, 1, __ATOMIC_RELAXED);
    if (is_stale)
      refuse(handle);
    if (is_denied)
      hive_trap(HIVE_TRAP_INSTANCE_DENIED, NULL);
  }
}

static uint64_t selected(const struct hive_post *post) {
  return __atomic_load_n(&__hive_selected[hive_post_party(post)],
                         __ATOMIC_RELAXED);
}

static uintptr_t begin_call(struct hive_post *post, uintptr_t message,
                            struct sizes sizes, uint32_t lobby, uint32_t index,
                            uint32_t sites, uint32_t life) {
  uintptr_t copy = hive_begin_call(post, index, lobby - LOBBY_STEP,
                                   larger(sizes), sites, life);
  *hive_lobby_pointer(post) = hive_in_lane(post, lobby - LOBBY_STEP);
  post->data_sp = copy;
  copy_message(hive_labelled(copy, post->label), in_lobby(post, message),
               sizes.arguments);
  return copy;
}

/* A transient domain's selected instance has no state to offer, only its rights
 * and its quota. */
RARE void check_selected(struct hive_post *post) {
  unsigned party = hive_post_party(post);
  uint64_t handle = selected(post);
  use(post, handle);
  struct hive_instance *instance =
      hive_instance_at(party, hive_handle_index(handle));
  hive_instance_at(party, hive_handle_index(post->own))->quota =
      instance->quota;
  __atomic_sub_fetch(&instance->state, 1, __ATOMIC_RELAXED);
}

/* The outputs that the host expects are for this call alone. */
static void start_specially(struct hive_post *post) {
  if (post->flags & HIVE_DOMAIN_SANDBOX) {
    hive_innermost_call(post)->outputs = (uintptr_t)__hive_outputs;
    __hive_outputs = NULL;
  }
  if (post->flags & HIVE_DOMAIN_TRANSIENT) {
    /* A jump may have ended the last call. */
    if (UNLIKELY(post->is_dirty && post->depth == 1))
      hive_renew(post);
    post->is_dirty = true;
  }
}

CHANGE enter(uintptr_t message, struct sizes sizes, struct hive_post *post) {
  uint32_t lobby = begin_in_lobby(post, larger(sizes));
  uint64_t handle = post->own ? post->own : selected(post);
  if (UNLIKELY(post->own && post->flags & HIVE_DOMAIN_INSTANCES))
    check_selected(post);
  uintptr_t copy = begin_call(post, message, sizes, lobby,
                              hive_handle_index(handle), 0, use(post, handle));
  if (post->flags != HIVE_DOMAIN_INSTANCES)
    start_specially(post);
  return end_change(post, copy);
}

CHANGE leave(uintptr_t message, struct sizes sizes, struct hive_post *post) {
  begin_change(post, true);
  const struct hive_call *call = hive_innermost_call(post);
  uintptr_t copy = hive_in_lane(post, call->top - larger(sizes));
  copy_message(in_lobby(post, message), hive_labelled(copy, post->label),
               sizes.result);
  *hive_lobby_pointer(post) = hive_in_lane(post, call->lobby + LOBBY_STEP);
  if (post->is_dirty && post->depth == 1)
    hive_renew(post);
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
  if (UNLIKELY(hive_is_dead_call(post, call)))
    GIVE_UP_CHANGE(post, HIVE_TRAP_DISCARDED);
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
  GIVE_UP_CHANGE(post, HIVE_TRAP_BAD_JUMP);
}

/* A jump continues a call that was let in already. */
RARE uintptr_t land(uintptr_t message, struct sizes sizes,
                    struct hive_post *post) {
  uint32_t lobby = begin_in_lobby(post, larger(sizes));
  const struct hive_landing *landing = (const void *)in_lobby(post, message);
  const struct hive_call *target = call_with_site(post, landing->site);
  if (hive_is_dead_call(post, target))
    GIVE_UP_CHANGE(post, HIVE_TRAP_DISCARDED);
  __atomic_add_fetch(
      &hive_instance_at(hive_post_party(post), target->instance)->state, 1,
      __ATOMIC_ACQUIRE);
  return end_change(post,
                    begin_call(post, message, sizes, lobby, target->instance,
                               target->sites, target->life));
}

RARE uintptr_t unwind(uintptr_t site, struct hive_post *post) {
  begin_change(post, true);
  const struct hive_call *target = call_with_site(post, site);
  if (target->instance != post->running ||
      target->life != hive_innermost_call(post)->life)
    GIVE_UP_CHANGE(post, HIVE_TRAP_BAD_JUMP);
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
  if (what == HIVE_SWITCH_LEAVE)
    return leave(a, sizes, post);
  /* The control stack must not run out during a change. */
  if (post->depth && hive_may_discard())
    (void)((volatile char *)__builtin_frame_address(0))[-ROOM_FOR_CHANGE];
  if (what == HIVE_SWITCH_ENTER)
    return enter(a, sizes, post);
  if (what == HIVE_SWITCH_DELIVER)
    return hive_deliver(a, b, post);
  return change_otherwise(what, a, sizes, post);
}
