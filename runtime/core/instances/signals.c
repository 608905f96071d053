/* Signals that arrive in a domain with instances.
 *
 * A handler may run for long, enter instances itself, or never come back. So
 * the call that it interrupts is paused, and a change of instance is not
 * interrupted at all.
 */
#include "calls.h"
#include "runtime/core/recovery/recovery.h"

static struct hive_post *post_of(const struct hive_signal_frame *frame,
                                 const struct hive_thread *thread) {
  uintptr_t sp = hive_interrupted_frame(frame).sp;
  unsigned party = hive_lane_party(sp);
  return thread && hive_is_runtime_stack(sp) && hive_has_post(thread, party)
             ? hive_post(thread, party)
             : NULL;
}

void hive_interrupt_instance(struct hive_signal_frame *frame,
                             struct hive_thread *thread) {
  struct hive_post *post = post_of(frame, thread);
  if (!post)
    return;
  post->interrupted_label = post->running ? post->label : 0;
  if (post->running)
    hive_pause_call(post);
}

bool hive_continue_instance(struct hive_signal_frame *frame,
                            struct hive_thread *thread) {
  struct hive_post *post = post_of(frame, thread);
  if (!post || !post->interrupted_label)
    return true;
  if (hive_has_forked(hive_post_party(post)))
    hive_state->gates->request(HIVE_REQUEST_SETTLE, false, 0);
  begin_change(post, false);
  bool is_dead = hive_is_dead_call(post, hive_innermost_call(post));
  if (!is_dead) {
    hive_run_call(post);
    hive_change_label(frame, post->interrupted_label, post->label);
  }
  __atomic_store_n(&post->is_switching, false, __ATOMIC_RELEASE);
  return !is_dead;
}

static uint64_t *mask_in(struct hive_signal_frame *frame) {
  return (uint64_t *)&frame->context.uc_sigmask;
}

/* Later signals stay blocked meanwhile, so that they keep their order. */
static void defer(struct hive_signal_frame *frame, struct hive_post *post) {
  if (post->has_deferred)
    return;
  hive_copy((uintptr_t)&post->deferred, (uintptr_t)&frame->info,
            sizeof frame->info);
  post->signal_mask = *mask_in(frame);
  post->has_deferred = true;
  *mask_in(frame) = ~HIVE_UNBLOCKABLE;
}

/* Makes the frame that of the deferred signal. */
static void bring_back(struct hive_signal_frame *frame,
                       struct hive_post *post) {
  hive_copy((uintptr_t)&frame->info, (uintptr_t)&post->deferred,
            sizeof frame->info);
  *mask_in(frame) = post->signal_mask;
  post->has_deferred = false;
}

bool hive_intercept_signal(struct hive_signal_frame *frame,
                           struct hive_thread *thread) {
  struct hive_post *post = post_of(frame, thread);
  bool is_yield = hive_is_yield(&frame->info);
  if (post && post->is_switching) {
    /* Whoever asked it to yield will ask again. */
    if (!is_yield)
      defer(frame, post);
    return true;
  }
  if (is_yield && post && post->has_deferred) {
    bring_back(frame, post);
    return false;
  }
  if (is_yield) {
    hive_interrupt_instance(frame, thread);
    hive_continue_call(frame, thread);
  }
  return is_yield;
}
