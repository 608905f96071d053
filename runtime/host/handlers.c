/* Sets a thread's record aside while a signal handler runs, and brings it back
 * when the handler returns or is left by a jump. */
#include "host.h"
#include "runtime/core/cancel.h"
#include "runtime/core/thread.h"

#include <errno.h>

/* By the number of the record that is set aside. These are not in the handlers'
 * frames, which can end without the runtime seeing it. */
static struct handler {
  uintptr_t frame, host_sp;
  size_t outer;
} handlers[HIVE_MAX_THREADS];

_Thread_local size_t __hive_innermost_handler;

/* Signals are blocked. Returns the record that is the thread's again. */
static size_t end_handler(void) {
  size_t suspended = __hive_innermost_handler;
  __hive_innermost_handler = handlers[suspended].outer;
  if (__hive_thread_number)
    __hive_detach(__hive_thread_number);
  return __hive_thread_number = suspended;
}

struct hive_waiter __hive_waiters[HIVE_MAX_THREADS];

/* Whatever the record was interrupted in is over. */
static void restore(size_t suspended) {
  __hive_waiters[suspended].is_waiting = false;
  __hive_monitor.request(HIVE_REQUEST_RESTORE, suspended, 0);
}

/* Ends the handlers inside the one that `number` is set aside for. */
static void end_handlers_within(size_t number) {
  while (__hive_innermost_handler != number) {
    if (!__hive_innermost_handler)
      hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
    restore(end_handler());
  }
}

/* A record that the handler gets stays the thread's, and so must its signal
 * stack. The kernel puts back the one in the context, unless that is invalid.
 */
static void run_without_record(siginfo_t *info, ucontext_t *context) {
  __hive_run_action(info, context);
  __hive_attached_in_handler = __hive_thread_number;
  context->uc_stack.ss_flags = SS_ONSTACK | SS_DISABLE;
}

/* `interrupted` is the record of a domain or gate that the signal stopped. */
void __hive_dispatch_signal(struct hive_signal_frame *frame, uintptr_t host_sp,
                            size_t interrupted) {
  siginfo_t *info = &frame->info;
  ucontext_t *context = &frame->context;
  size_t thread = interrupted ? interrupted : __hive_thread_number;
  if (!thread)
    return run_without_record(info, context);
  /* Gates tell live calls from abandoned ones by the order of the host's stack,
   * so a handler on another stack needs a record of its own. */
  if (!interrupted && !hive_on_signal_stack((uintptr_t)info))
    return __hive_run_action(info, context);

  int saved_errno = errno;
  handlers[thread] = (struct handler){(uintptr_t)__builtin_frame_address(0),
                                      host_sp, __hive_innermost_handler};
  __hive_innermost_handler = thread;
  __hive_thread_number = 0;
  if (!interrupted)
    __hive_monitor.request(HIVE_REQUEST_SUSPEND, thread, 0);
  if (__hive_signal_stack.ss_size)
    __hive_offer_signal_stack();

  __hive_run_action(info, context);
  __hive_swap_signal_mask(-1UL);
  end_handlers_within(thread);
  end_handler();
  if (!interrupted)
    return restore(thread);
  errno = saved_errno;
  __hive_monitor.resume_signal(thread, hive_mask_bits(&context->uc_sigmask));
}

static bool leaves_handler(uintptr_t target) {
  if (!__hive_innermost_handler)
    return false;
  uintptr_t frame = handlers[__hive_innermost_handler].frame;
  if (hive_on_signal_stack(frame) != hive_on_signal_stack(target))
    return hive_on_signal_stack(frame);
  return target > frame;
}

void __hive_leave_handlers(uintptr_t sp) {
  if (!leaves_handler(sp))
    return;
  uint64_t mask = __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
  while (leaves_handler(sp))
    restore(end_handler());
  __hive_swap_signal_mask(mask);
}

uintptr_t __hive_return_to_record(size_t number) {
  if (__hive_thread_number == number)
    return 0;
  uint64_t mask = __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
  end_handlers_within(number);
  restore(end_handler());
  __hive_swap_signal_mask(mask);
  return handlers[number].host_sp;
}
