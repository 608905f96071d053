/* Sets a thread's record aside while a signal handler runs, and brings it back
 * when the handler returns or is left by longjmp. */
#include "host.h"
#include "runtime/core/thread.h"

#include <errno.h>

/* It lives in the frame that called the handler. */
struct running_handler {
  size_t suspended; /* 0 if the thread had no record. */
  uintptr_t host_sp;
  struct running_handler *outer;
};

_Thread_local struct running_handler *__hive_innermost_handler;

/* Signals are blocked, unless no record is involved. */
static size_t end_handler(void) {
  size_t suspended = __hive_innermost_handler->suspended;
  __hive_innermost_handler = __hive_innermost_handler->outer;
  if (__hive_thread_number)
    __hive_detach(__hive_thread_number);
  return __hive_thread_number = suspended;
}

static void restore(size_t suspended) {
  if (suspended)
    __hive_monitor.request(HIVE_REQUEST_RESTORE, suspended, 0);
}

/* `interrupted` is the record of a domain or gate that the signal stopped. */
void __hive_dispatch_signal(struct hive_signal_frame *frame, uintptr_t host_sp,
                            size_t interrupted) {
  siginfo_t *info = &frame->info;
  ucontext_t *context = &frame->context;
  /* Gates tell live calls from abandoned ones by the order of the host's stack,
   * so a handler on another stack needs a record of its own. So does one whose
   * return will take the protected signal stack away again. */
  size_t thread = interrupted ? interrupted : __hive_thread_number;
  if (!interrupted && thread && !hive_on_signal_stack((uintptr_t)info))
    return __hive_run_action(info, context);

  int saved_errno = errno;
  struct running_handler handler = {thread, host_sp, __hive_innermost_handler};
  __hive_innermost_handler = &handler;
  __hive_thread_number = 0;
  if (thread && !interrupted)
    __hive_monitor.request(HIVE_REQUEST_SUSPEND, thread, 0);
  if (thread && __hive_signal_stack.ss_size)
    __hive_offer_signal_stack();

  __hive_run_action(info, context);
  if (thread || __hive_thread_number)
    __hive_swap_signal_mask(-1UL);
  end_handler();
  if (!interrupted)
    return restore(thread);
  errno = saved_errno;
  __hive_monitor.resume_signal(thread, hive_mask_bits(&context->uc_sigmask));
}

static bool leaves(uintptr_t target, const struct running_handler *handler) {
  bool from_alternate = hive_on_signal_stack((uintptr_t)handler);
  if (from_alternate != hive_on_signal_stack(target))
    return from_alternate;
  return target > (uintptr_t)handler;
}

void __hive_leave_handlers(uintptr_t sp) {
  if (!__hive_innermost_handler)
    return;
  uint64_t mask = __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
  while (__hive_innermost_handler && leaves(sp, __hive_innermost_handler))
    restore(end_handler());
  __hive_swap_signal_mask(mask);
}

uintptr_t __hive_return_to_record(size_t number) {
  if (__hive_thread_number == number)
    return 0;
  const struct running_handler *last = __hive_innermost_handler;
  while (last && last->suspended != number)
    last = last->outer;
  if (!last)
    hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
  uint64_t mask = __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
  while (__hive_thread_number != number)
    restore(end_handler());
  __hive_swap_signal_mask(mask);
  return last->host_sp;
}

void __hive_forget_handlers(size_t number) {
  if (__hive_thread_number == number)
    return;
  uint64_t mask = __hive_swap_signal_mask(~HIVE_UNBLOCKABLE);
  __hive_innermost_handler = &(struct running_handler){.suspended = number};
  restore(end_handler());
  __hive_swap_signal_mask(mask);
}
