/* Every signal arrives here first, with all signals blocked.
 *
 * Once a thread has entered a domain, the kernel writes its registers to the
 * protected stack in its area. They leave that stack only if they are the
 * host's own.
 */
#include "runtime/host/host.h"
#include "trusted.h"

/* Room for this file's own frames, when the signal came on the host's stack. */
#define OWN_STACK_SIZE 0x1000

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
                               uintptr_t b, uintptr_t c) {
  hive_state->memory->run_host(a, b, c, function, sp);
  __builtin_unreachable();
}

static _Noreturn void run_handler(uintptr_t frame, size_t suspended) {
  run_host((uintptr_t)__hive_dispatch_signal, frame, frame,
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
    static _Thread_local long tried;
    long previous = tried;
    tried = hive_state->memory->request(HIVE_REQUEST_TOUCH, fault->address,
                                        fault->actor);
    return tried > 0 && tried != previous;
  }
  unsigned lane = hive_lane_party(fault->address);
  bool is_own = lane == HIVE_HOST_PARTY
                    ? hive_in_range(__hive_image.trusted, context->pc)
                    : lane == fault->actor;
  return thread && is_own && hive_grow_control_stack(thread, fault->address);
}

/* Copies part of a frame to the same place in its copy, `distance` away. */
static void copy_part(const void *part, size_t size, uintptr_t distance) {
  hive_copy((uintptr_t)part + distance, (uintptr_t)part, size);
}

/* Returns a zeroed frame on the handler's stack, with what every handler gets.
 */
static struct signal_frame *start_copy(const struct signal_frame *frame,
                                       size_t size, uintptr_t host_sp) {
  uintptr_t copy = push(handler_stack(frame->info.si_signo, host_sp), size);
  hive_zero(copy, size);
  copy_part(&frame->info, sizeof frame->info, copy - (uintptr_t)frame);
  copy_part(&frame->context.uc_sigmask, _NSIG / 8, copy - (uintptr_t)frame);
  return (struct signal_frame *)copy;
}

/* The interrupted code is the host's, so move the frame to where the kernel
 * would have put it. That frees the protected stack for the next signal. The
 * gaps that the kernel left unwritten may hold a domain's earlier frame. */
static _Noreturn void deliver_in_host(const struct signal_frame *frame,
                                      const struct hive_thread *thread) {
  const mcontext_t *machine = &frame->context.uc_mcontext;
  size_t size = (uintptr_t)thread + HIVE_SIGNAL_STACK +
                hive_state->signal_stack_size - (uintptr_t)frame;
  struct signal_frame *copy = start_copy(frame, size, machine->sp);
  uintptr_t distance = (uintptr_t)copy - (uintptr_t)frame;
  copy->context.uc_stack = frame->context.uc_stack;
  copy_part(machine, offsetof(mcontext_t, pstate) + sizeof machine->pstate,
            distance);

  const struct _aarch64_ctx *record = (const void *)machine->__reserved;
  for (; record->magic;
       record = (const void *)((const char *)record + record->size)) {
    copy_part(record, record->size, distance);
    if (record->magic ==
        EXTRA_MAGIC) { /* It points to the remaining records. */
      struct extra_context *extra = (void *)((uintptr_t)record + distance);
      const struct extra_context *original = (const void *)record;
      copy_part((const void *)original->datap, original->size, distance);
      extra->datap = original->datap + distance;
    }
  }
  run_handler((uintptr_t)copy, 0);
}

/* The context is private, and the thread's record may be half updated. Both
 * stay as they are: the handler gets a blank context, and a record of its own
 * if it enters a domain. */
static _Noreturn void deliver_as_call_out(const struct signal_frame *frame,
                                          struct hive_thread *thread,
                                          uintptr_t host_sp) {
  struct hive_thread_state *state = &thread->lanes[HIVE_HOST_PARTY].thread;
  struct signal_frame *blank = start_copy(frame, sizeof *frame, host_sp);
  state->saved_claim = __atomic_exchange_n(&state->claim, 0, __ATOMIC_ACQUIRE);
  __atomic_store_n(&state->signal_frame, (uintptr_t)frame, __ATOMIC_RELEASE);
  /* The next signal must not overwrite this frame. */
  hive_state->memory->request(HIVE_REQUEST_SIGNAL_STACK, 0, 0);
  run_handler((uintptr_t)blank, hive_thread_number((uintptr_t)thread));
}

void hive_signal_arrived(int number, siginfo_t *info, ucontext_t *context) {
  const mcontext_t *machine = &context->uc_mcontext;
  uintptr_t frame = (uintptr_t)info, host_sp = machine->sp - GATE_FRAME_SIZE;
  struct hive_thread *thread = NULL;
  if (hive_is_trusted(frame)) {
    thread = hive_thread_at(hive_thread_number(frame));
    if (hive_is_trusted(machine->sp))
      host_sp = thread->lanes[HIVE_HOST_PARTY].sp;
  } else if (hive_is_trusted(machine->sp)) {
    hive_zero((uintptr_t)machine, sizeof *machine);
    run_host((uintptr_t)hive_report_error, frame - OWN_STACK_SIZE,
             (uintptr_t)"unprotected-signal",
             (uintptr_t)"a signal saved a domain's registers on the host's "
                        "stack; was sigaltstack called as a raw system call?",
             0);
  }

  struct hive_fault fault;
  if (hive_is_fault_signal(number) && info->si_code > 0) {
    bool is_violation = hive_classify(&fault, info, machine);
    if (repair(&fault, info, machine, thread))
      return;
    if (is_violation || (fault.actor != HIVE_HOST_PARTY &&
                         !hive_has_handler(&__hive_actions[number]))) {
      hive_trace(&fault, machine, thread);
      uintptr_t copy =
          push(thread ? host_sp : frame - OWN_STACK_SIZE, sizeof fault);
      hive_copy(copy, (uintptr_t)&fault, sizeof fault);
      run_host((uintptr_t)hive_report, copy, copy, 0, 0);
    }
  }

  if (!thread)
    run_handler(frame, 0);
  if (hive_is_trusted(machine->sp) ||
      hive_in_range(__hive_image.trusted, machine->pc))
    deliver_as_call_out((struct signal_frame *)info, thread, host_sp);
  deliver_in_host((struct signal_frame *)info, thread);
}
