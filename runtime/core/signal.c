/* Every signal arrives here first, with all signals blocked.
 *
 * Once a thread has entered a domain, the kernel writes its registers to a
 * stack in its area. They leave that stack only if they are the host's own.
 */
#include "recovery/recovery.h"
#include "runtime/host/host.h"
#include "survey.h"

/* The most that any part of a signal frame needs. */
#define FRAME_ALIGNMENT 64

/* Zeroed room below the host's `sp`, aligned as `like` is. The host chose that
 * sp. If it is private there is no stack to report on, so the process dies. */
static uintptr_t push(uintptr_t sp, size_t size, const void *like) {
  uintptr_t start = hive_unlabelled(sp - size);
  start -= (start - (uintptr_t)like) % FRAME_ALIGNMENT;
  if (!hive_is_public(start, size))
    __builtin_trap();
  hive_zero(start, size);
  return start;
}

uintptr_t hive_push_on_host(uintptr_t sp, size_t size) {
  return push(sp, size, NULL);
}

static _Noreturn void run_host(uintptr_t function, uintptr_t sp, uintptr_t a,
                               uintptr_t b, uintptr_t c) {
  hive_state->gates->run_host(a, b, c, function, sp);
  __builtin_unreachable();
}

static _Noreturn void run_handler(struct hive_signal_frame *frame,
                                  uintptr_t host_sp, size_t interrupted) {
  run_host((uintptr_t)__hive_dispatch_signal, (uintptr_t)frame,
           (uintptr_t)frame, host_sp, interrupted);
}

/* The stack that the program asked for, as the kernel would have chosen it. */
static uintptr_t handler_stack(int number, uintptr_t sp) {
  const stack_t *stack = &__hive_signal_stack;
  if (!(__hive_actions[number].sa_flags & SA_ONSTACK) ||
      hive_on_signal_stack(sp) || !stack->ss_size)
    return sp;
  return (uintptr_t)stack->ss_sp + stack->ss_size;
}

/* Some faults only mean that memory is wanted. */
static bool repair(const struct hive_fault *fault, struct hive_thread *thread,
                   uintptr_t pc) {
  if (fault->signal != SIGSEGV)
    return false;
  if (fault->region == HIVE_REGION_TRANSFER) {
    static _Thread_local long tried;
    long previous = tried;
    tried = hive_state->gates->request(HIVE_REQUEST_TOUCH, fault->address,
                                       fault->actor);
    return tried > 0 && tried != previous;
  }
  return thread && hive_state->gates->grow(thread, fault, pc);
}

void hive_copy_part(const struct hive_frame_copy *copy, const void *part,
                    size_t size) {
  size_t offset = (uintptr_t)part - (uintptr_t)copy->from;
  if (offset <= copy->size && size <= copy->size - offset)
    hive_copy((uintptr_t)copy->to + offset, (uintptr_t)part, size);
}

/* Starts a copy on the handler's stack, with what every handler gets. */
static void start_copy(struct hive_frame_copy *copy, int number,
                       uintptr_t host_sp) {
  const struct hive_signal_frame *frame = copy->from;
  copy->to = (void *)push(handler_stack(number, host_sp), copy->size, frame);
  hive_copy_part(copy, &frame->info, sizeof frame->info);
  hive_copy_part(copy, &frame->context.uc_sigmask, sizeof(uint64_t));
}

/* The interrupted code is the host's, so move the frame, which reaches to
 * `end`, to where the kernel would have put it for the program's own handler.
 */
static _Noreturn void deliver_in_host(const struct hive_signal_frame *frame,
                                      uintptr_t end, int number,
                                      uintptr_t host_sp) {
  struct hive_frame_copy copy = {.from = frame, .size = end - (uintptr_t)frame};
  if (copy.size > hive_state->signal_stack_size)
    __builtin_trap();
  start_copy(&copy, number, host_sp);
  hive_copy_part(&copy, &frame->context,
                 offsetof(ucontext_t, uc_stack) + sizeof(stack_t));
  hive_copy_registers(&copy);
  run_handler(copy.to, host_sp, 0);
}

/* The thread has no record, so the frame is on one of the host's stacks. The
 * monitor's handler always asks for the alternate one; the program's may not.
 */
static _Noreturn void deliver_without_record(struct hive_signal_frame *frame,
                                             int number, uintptr_t host_sp) {
  const struct sigaction *action = &__hive_actions[number];
  uintptr_t start = (uintptr_t)frame->context.uc_stack.ss_sp;
  size_t size = frame->context.uc_stack.ss_size;
  if (!hive_has_handler(action) || (action->sa_flags & SA_ONSTACK) ||
      (uintptr_t)frame - start >= size || host_sp - start < size)
    run_handler(frame, host_sp, 0);
  if (!hive_is_public((uintptr_t)frame, start + size - (uintptr_t)frame))
    __builtin_trap();
  deliver_in_host(frame, start + size, number, host_sp);
}

/* Only the address of public data is kept. Any other is the pc, or comes from a
 * register. */
static void hide_address(siginfo_t *info, uintptr_t pc) {
  int number = info->si_signo;
  if (info->si_code <= 0 || !(hive_is_fault_signal(number) || number == SIGSYS))
    return;
  uintptr_t address = hive_unlabelled((uintptr_t)info->si_addr);
  if ((number != SIGSEGV && number != SIGBUS) ||
      address == hive_unlabelled(pc) || !hive_is_public(address, 1) ||
      hive_code_owner(address) || hive_in_image(__hive_image.trusted, address))
    address = 0;
  info->si_addr = (void *)address; /* It is also si_call_addr. */
}

/* The context is private, and the thread's record may be half updated. Both
 * stay as they are: the handler gets a blank context, and a record of its own
 * if it enters a domain. */
static _Noreturn void deliver_as_call_out(struct hive_signal_frame *frame,
                                          struct hive_thread *thread,
                                          int number, uintptr_t host_sp) {
  struct hive_frame_copy blank = {.from = frame, .size = sizeof *frame};
  hide_address(&frame->info, hive_interrupted_frame(frame).pc);
  start_copy(&blank, number, host_sp);
  hive_finish_blank_frame(blank.to);
  hive_interrupt_instance(frame, thread);
  thread->busy = hive_state->gates->take(thread);
  __atomic_store_n(&thread->signal_frame, (uintptr_t)frame, __ATOMIC_RELEASE);
  /* The next signal must not overwrite this frame. */
  hive_state->gates->request(HIVE_REQUEST_SIGNAL_STACK, 0, 0);
  run_handler(blank.to, host_sp, hive_thread_number((uintptr_t)thread));
}

/* The mask is the one part of a private context that a handler may change. */
void hive_signal_handled(struct hive_signal_frame *frame, uint64_t signal_mask,
                         struct hive_thread *thread) {
  hive_copy((uintptr_t)&frame->context.uc_sigmask, (uintptr_t)&signal_mask,
            sizeof signal_mask);
  if (hive_activate(thread, thread->busy))
    __builtin_trap();
  hive_continue_call(frame, thread);
}

uintptr_t hive_publish_fault(struct hive_fault *fault,
                             const struct hive_signal_frame *frame,
                             const struct hive_thread *thread,
                             uintptr_t host_sp) {
  struct hive_frame at = hive_interrupted_frame(frame);
  uintptr_t sp = at.sp;
  fault->in_template = hive_find_in_template(fault->address, fault->owner);
  hive_trace_party(fault, &at);
  if (thread)
    hive_state->gates->trace(fault, thread, sp);
  uintptr_t copy = hive_push_on_host(host_sp, sizeof *fault);
  hive_copy(copy, (uintptr_t)fault, sizeof *fault);
  return copy;
}

void hive_report_fault(struct hive_fault *fault,
                       const struct hive_signal_frame *frame,
                       const struct hive_thread *thread, uintptr_t host_sp) {
  uintptr_t copy = hive_publish_fault(fault, frame, thread, host_sp);
  run_host((uintptr_t)hive_report, copy, copy, 0, 0);
}

static _Noreturn void report_exposure(struct hive_signal_frame *frame) {
  hive_zero((uintptr_t)&frame->context.uc_mcontext, sizeof(mcontext_t));
  run_host((uintptr_t)hive_report_error,
           (uintptr_t)frame - HIVE_SIGNAL_PATH_ROOM,
           (uintptr_t)"unprotected-signal",
           (uintptr_t)"a signal saved a domain's registers on the host's "
                      "stack; was sigaltstack called as a raw system call?",
           0);
}

void hive_signal_arrived(struct hive_signal_frame *frame) {
  if (hive_is_survey() && __hive_survey_signal(frame))
    return;
  struct hive_frame at = hive_interrupted_frame(frame);
  bool in_domain = hive_is_runtime_stack(at.sp);
  struct hive_thread *thread = NULL;
  if (hive_is_runtime_stack((uintptr_t)frame))
    thread = hive_own_thread(hive_thread_number((uintptr_t)frame));
  if (in_domain && !thread)
    report_exposure(frame);
  uintptr_t host_sp = in_domain ? hive_state->gates->host_stack(thread, at.sp)
                                : at.sp - HIVE_RED_ZONE;

  bool is_fault =
      hive_is_fault_signal(frame->info.si_signo) && frame->info.si_code > 0;
  if (!is_fault && hive_intercept_signal(frame, thread))
    return;
  if (is_fault)
    hive_translate_trap(frame);
  int number = (int)((unsigned)frame->info.si_signo % _NSIG);

  struct hive_fault fault;
  if (is_fault) {
    bool is_violation = hive_classify(&fault, frame);
    if (repair(&fault, thread, at.pc))
      return;
    if (is_violation && hive_is_survey() &&
        __hive_survey_admit(&fault, frame, thread))
      return;
    hive_try_rewind(&fault, frame, thread);
    if (is_violation || (fault.actor != HIVE_HOST_PARTY &&
                         !hive_has_handler(&__hive_actions[number])))
      hive_report_fault(&fault, frame, thread,
                        thread ? host_sp
                               : (uintptr_t)frame - HIVE_SIGNAL_PATH_ROOM);
  }

  if (!thread)
    deliver_without_record(frame, number, host_sp);
  if (in_domain || hive_in_image(__hive_image.trusted, at.pc))
    deliver_as_call_out(frame, thread, number, host_sp);
  deliver_in_host(frame, hive_state->gates->signal_stack(thread).end, number,
                  host_sp);
}
