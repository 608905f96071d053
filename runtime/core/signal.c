/* Every signal arrives here first, with all signals blocked.
 *
 * Once a thread has entered a domain, the kernel writes its registers to the
 * protected stack in its area. They leave that stack only if they are the
 * host's own.
 */
#include "runtime/host/host.h"
#include "trusted.h"

/* Where the kernel puts the two on a stack. */
struct signal_frame {
  siginfo_t info;
  ucontext_t context;
};
HIVE_CHECK_OFFSET(signal_frame, context.uc_sigmask, SIGNAL_FRAME_MASK);

static uintptr_t push(uintptr_t sp, size_t size) {
  return hive_unlabelled(sp - size) & -16UL;
}

static _Noreturn void run_host(uintptr_t function, uintptr_t sp, uintptr_t a,
                               uintptr_t b, uintptr_t c, uintptr_t d) {
  hive_state->memory->run_host(a, b, c, d, function, sp);
  __builtin_unreachable();
}

static _Noreturn void run_handler(int number, uintptr_t frame, uintptr_t sp,
                                  size_t suspended) {
  run_host((uintptr_t)__hive_dispatch_signal, sp, number, frame,
           frame + offsetof(struct signal_frame, context), suspended);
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
static bool repair(const struct hive_fault *fault, const siginfo_t *info,
                   const mcontext_t *context, struct hive_thread *thread) {
  if (info->si_signo != SIGSEGV)
    return false;
  if (fault->region == HIVE_REGION_TRANSFER) {
    long error = hive_state->memory->request(HIVE_REQUEST_TOUCH, fault->address,
                                             fault->actor);
    /* Or another thread has just done it. Retry, but not for ever. */
    static _Thread_local uintptr_t retried;
    uintptr_t access = context->pc ^ fault->address;
    bool is_new = retried != access;
    retried = error ? access : 0;
    return !error || (error == -EALREADY && is_new);
  }
  unsigned lane = hive_lane_party(fault->address);
  bool is_own = lane == HIVE_HOST_PARTY
                    ? hive_in_range(__hive_image.trusted, context->pc)
                    : lane == fault->actor;
  return thread && is_own && hive_grow_control_stack(thread, fault->address);
}

/* The interrupted code is the host's, so move the frame to where the kernel
 * would have put it. That frees the protected stack for the next signal. */
static _Noreturn void deliver_in_host(int number, struct signal_frame *frame,
                                      struct hive_thread *thread) {
  size_t size = (uintptr_t)thread + HIVE_SIGNAL_STACK +
                hive_state->signal_stack_size - (uintptr_t)frame;
  uintptr_t copy =
      push(handler_stack(number, frame->context.uc_mcontext.sp), size);
  /* One kind of record holds the address of the rest of a large frame. */
  struct _aarch64_ctx *record = (void *)frame->context.uc_mcontext.__reserved;
  for (; record->magic; record = (void *)((char *)record + record->size))
    if (record->magic == EXTRA_MAGIC)
      ((struct extra_context *)record)->datap += copy - (uintptr_t)frame;
  hive_copy(copy, (uintptr_t)frame, size);
  run_handler(number, copy, copy, 0);
}

/* The context is private, and the thread's record may be half updated. Both
 * stay as they are: the handler gets a blank context, and a record of its own
 * if it enters a domain. */
static _Noreturn void deliver_as_call_out(int number,
                                          struct signal_frame *frame,
                                          struct hive_thread *thread,
                                          uintptr_t host_sp) {
  struct hive_thread_state *state = &thread->lanes[HIVE_HOST_PARTY].thread;
  struct signal_frame *blank =
      (void *)push(handler_stack(number, host_sp), sizeof *blank);
  hive_zero((uintptr_t)blank, sizeof *blank);
  hive_copy((uintptr_t)&blank->info, (uintptr_t)&frame->info,
            sizeof blank->info);
  hive_copy((uintptr_t)&blank->context.uc_sigmask,
            (uintptr_t)&frame->context.uc_sigmask, _NSIG / 8);

  size_t thread_number = hive_thread_number((uintptr_t)thread);
  state->saved_claim = __atomic_exchange_n(&state->claim, 0, __ATOMIC_ACQUIRE);
  state->handler_sp = (uintptr_t)blank;
  hive_state->memory->request(HIVE_REQUEST_SUSPEND, thread_number, 0);
  __atomic_store_n(&state->signal_frame, (uintptr_t)frame, __ATOMIC_RELEASE);
  run_handler(number, (uintptr_t)blank, (uintptr_t)blank, thread_number);
}

void hive_signal_arrived(int number, siginfo_t *info, ucontext_t *context) {
  const mcontext_t *machine = &context->uc_mcontext;
  uintptr_t frame = (uintptr_t)info, host_sp = machine->sp - GATE_FRAME_SIZE;
  struct hive_thread *thread = NULL;
  if (hive_is_trusted(frame)) {
    thread = hive_thread_at(hive_thread_number(frame));
    if (hive_is_trusted(machine->sp))
      host_sp = thread->lanes[HIVE_HOST_PARTY].sp;
  }

  struct hive_fault fault;
  if (hive_is_fault_signal(number) && info->si_code > 0) {
    bool is_violation = hive_classify(&fault, info, machine);
    if (repair(&fault, info, machine, thread))
      return;
    if (is_violation || (fault.actor != HIVE_HOST_PARTY &&
                         !hive_has_handler(&__hive_actions[number]))) {
      hive_trace(&fault, machine, thread);
      /* With no record, this function is itself on the host's stack. */
      uintptr_t copy = push(thread ? host_sp : frame - 0x1000, sizeof fault);
      hive_copy(copy, (uintptr_t)&fault, sizeof fault);
      run_host((uintptr_t)hive_report, copy, copy, 0, 0, 0);
    }
  }

  if (!thread)
    run_handler(number, frame, frame, 0);
  if (hive_is_trusted(machine->sp) ||
      hive_in_range(__hive_image.trusted, machine->pc))
    deliver_as_call_out(number, (struct signal_frame *)info, thread, host_sp);
  deliver_in_host(number, (struct signal_frame *)info, thread);
}
