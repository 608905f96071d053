/* Signals that arrive in a domain with instances.
 *
 * A handler may run for long, enter instances itself, or never come back. So
 * the call that it interrupts is paused, and a change of instance is not
 * interrupted at all.
 */
#include "calls.h"
#include "runtime/host/host.h"

#define YIELD_SIGNAL SIGSEGV
#define YIELD_MARK 0x65766968

static struct hive_post *post_of(const struct hive_signal_frame *frame,
                                 const struct hive_thread *thread) {
  uintptr_t sp = hive_interrupted_frame(frame).sp;
  unsigned party = hive_lane_party(sp);
  return thread && hive_is_runtime_stack(sp) && hive_has_post(thread, party)
             ? hive_post(thread, party)
             : NULL;
}

static void send(long thread, const siginfo_t *info) {
  hive_syscall(SYS_rt_tgsigqueueinfo, hive_syscall(SYS_getpid, 0, 0, 0, 0, 0),
               thread, info->si_signo, (uintptr_t)info, 0);
}

void hive_ask_to_yield(const struct hive_post *post) {
  siginfo_t info;
  hive_zero((uintptr_t)&info, sizeof info);
  info.si_signo = YIELD_SIGNAL;
  info.si_code = SI_QUEUE;
  info.si_value.sival_int = YIELD_MARK;
  send(post->kernel_id, &info);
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

void hive_continue_instance(struct hive_signal_frame *frame,
                            struct hive_thread *thread) {
  struct hive_post *post = post_of(frame, thread);
  if (!post || !post->interrupted_label)
    return;
  if (hive_has_forked(hive_post_party(post)))
    hive_state->gates->request(HIVE_REQUEST_SETTLE, false, 0);
  hive_run_call(post);
  hive_change_label(frame, post->interrupted_label, post->label);
}

/* The signal is sent again, and stays blocked until the change is complete. The
 * control stack may have to grow meanwhile, which takes a SIGSEGV. */
static void defer(struct hive_signal_frame *frame, struct hive_post *post) {
  uint64_t *mask = (uint64_t *)&frame->context.uc_sigmask;
  if (!post->has_deferred)
    post->signal_mask = *mask;
  post->has_deferred = true;
  *mask |= ~HIVE_UNBLOCKABLE | 1UL << (frame->info.si_signo - 1);
  send(hive_syscall(SYS_gettid, 0, 0, 0, 0, 0), &frame->info);
}

bool hive_intercept_signal(struct hive_signal_frame *frame,
                           struct hive_thread *thread) {
  const siginfo_t *info = &frame->info;
  struct hive_post *post = post_of(frame, thread);
  bool is_switching = post && post->is_switching;
  if (info->si_signo == YIELD_SIGNAL && info->si_code == SI_QUEUE &&
      info->si_value.sival_int == YIELD_MARK) {
    /* Whoever asked will ask again. */
    if (!is_switching) {
      hive_interrupt_instance(frame, thread);
      hive_continue_instance(frame, thread);
    }
    return true;
  }
  if (is_switching)
    defer(frame, post);
  return is_switching;
}
