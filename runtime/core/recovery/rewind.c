/* Decides, in the signal path, whether a fault becomes an error return. */
#include "recovery.h"

/* A guard's or a gate's trap is this many frames below the domain's code. */
#define MOST_TRUSTED_FRAMES 4

/* Trusted code has left its state in order only where it traps for these. */
static bool is_domains_doing(const struct hive_fault *fault, uintptr_t pc) {
  if (!hive_in_image(__hive_image.trusted, pc))
    return fault->kind != HIVE_FAULT_STEP;
  switch (fault->kind) {
  case HIVE_TRAP_STACK_OVERFLOW:
  case HIVE_TRAP_DISCARDED:
  case HIVE_TRAP_BAD_JUMP:
  case HIVE_TRAP_BAD_OUTPUT:
    return true;
  case HIVE_TRAP_OUTSIDE_INSTANCE:
  case HIVE_FAULT_ACCESS:
    return fault->signal == SIGTRAP;
  default:
    return false;
  }
}

/* The domain's own instruction, and for abort its caller's. Any other address
 * may be private data. */
static uintptr_t find_culprit(const struct hive_fault *fault,
                              struct hive_frame at) {
  for (unsigned steps = 0; hive_code_owner(at.pc) != fault->actor ||
                           (fault->kind == HIVE_TRAP_ABORT && !steps);
       steps++)
    if (steps == MOST_TRUSTED_FRAMES ||
        !hive_unwind_or_guess(&at, hive_loaded_range(__hive_image.unwind),
                              hive_read_control_stack))
      return 0;
  return at.pc - (at.is_return ? HIVE_CALL_DISTANCE : 0);
}

void hive_try_rewind(const struct hive_fault *fault,
                     struct hive_signal_frame *frame,
                     struct hive_thread *thread) {
  struct hive_frame at = hive_interrupted_frame(frame);
  unsigned party = fault->actor;
  if (!hive_may_discard() || !thread || !hive_has_lane(thread, party) ||
      hive_thread_at(hive_thread_number(at.sp)) != thread ||
      !is_domains_doing(fault, at.pc))
    return;
  struct hive_post *post =
      hive_has_post(thread, party) ? hive_post(thread, party) : NULL;
  if (post && post->is_switching)
    return;

  struct hive_unwinding unwinding;
  hive_zero((uintptr_t)&unwinding, sizeof unwinding);
  struct hive_rewind *rewind = &unwinding.rewind;
  unwinding.thread = thread;
  unwinding.sp = at.sp;
  unwinding.parties = 1U << party;
  rewind->entry =
      hive_state->gates->find_handler(thread, party, &unwinding.parties);
  if (!rewind->entry)
    return;

  rewind->kind = fault->kind;
  rewind->signal = fault->signal;
  rewind->is_write = fault->is_write;
  rewind->address = fault->address;
  rewind->pc = find_culprit(fault, at);
  rewind->culprit =
      post && post->depth
          ? hive_handle_of(party, hive_innermost_call(post)->instance)
          : hive_handle(0, party, 0);
  hive_copy((uintptr_t)&rewind->signal_mask,
            (uintptr_t)&frame->context.uc_sigmask, sizeof rewind->signal_mask);
  hive_interrupt_instance(frame, thread);
  if (hive_state->gates->request(HIVE_REQUEST_REWIND, (uintptr_t)&unwinding, 0))
    __builtin_trap();

  hive_restore_fp_modes(frame);
  uintptr_t copy =
      hive_push_on_host((uintptr_t)rewind->victims, sizeof *rewind);
  hive_copy(copy, (uintptr_t)rewind, sizeof *rewind);
  hive_state->gates->run_host(copy, 0, 0, (uintptr_t)__hive_rewind, copy);
}

/* `dying` is read first: a discard that ends meanwhile has set `doomed`. */
static bool is_stopped(struct hive_thread *thread, uintptr_t sp) {
  return (__atomic_load_n(&hive_state->dying, __ATOMIC_SEQ_CST) ||
          __atomic_load_n(&hive_standing(thread)->doomed, __ATOMIC_SEQ_CST)) &&
         hive_state->gates->request(HIVE_REQUEST_STOP, sp, 0) > 0;
}

void hive_continue_call(struct hive_signal_frame *frame,
                        struct hive_thread *thread) {
  uintptr_t sp = hive_interrupted_frame(frame).sp;
  if (!(thread && is_stopped(thread, sp)) &&
      hive_continue_instance(frame, thread))
    return;
  struct hive_fault fault;
  hive_zero((uintptr_t)&fault, sizeof fault);
  fault.kind = HIVE_TRAP_DISCARDED;
  fault.actor = hive_lane_party(sp);
  hive_try_rewind(&fault, frame, thread);
  hive_report_fault(&fault, frame, thread,
                    hive_state->gates->host_stack(thread, sp));
}
