/* Signals and faults in a Realm.
 *
 * The monitor holds a stopped thread's registers. This file puts them in a
 * frame like the kernel's, on the record's signal stack, and the core goes on
 * from there as under mte. The host may send any signal at any time, but only
 * the monitor's syndrome can make one a fault.
 */
#include "calls.h"
#include "cca.h"
#include "groups.h"
#include "runtime/core/recovery/recovery.h"
#include "runtime/host/host.h"

/* The frame comes first: once it is resumed, the stack starts below it. */
struct held {
  struct hive_signal_frame frame;
  _Alignas(1024) struct hive_realm_context context; /* Within one page. */
};
_Static_assert(sizeof(struct hive_realm_context) <= 1024, "it is too large");

/* Of a syndrome: its class, and an abort's status. */
enum {
  CLASS_SHIFT = 26,
  INSTRUCTION_ABORT = 0x20,
  MISALIGNED_PC = 0x22,
  DATA_ABORT = 0x24,
  MISALIGNED_SP = 0x26,
  FLOATING_POINT = 0x2c,
  BREAKPOINT = 0x3c,

  FIELD_MASK = 0x3f,
  LEVEL_MASK = 3,
  PERMISSION = 0x0c,
  TAG_CHECK = 0x11,
  ALIGNMENT = 0x21,
  GRANULE_PROTECTION = 0x28,
};

struct cause {
  int signal, code;
};

/* `hint` is the driver's reason why a page of the host's could not be had. */
static struct cause cause_of_abort(unsigned status, uintptr_t address,
                                   uint64_t hint) {
  if (status == TAG_CHECK || status == GRANULE_PROTECTION)
    return (struct cause){SIGSEGV, SEGV_MTESERR};
  if (status == ALIGNMENT)
    return (struct cause){SIGBUS, BUS_ADRALN};
  if ((int)hint == SIGBUS && hive_is_public(address, 1))
    return (struct cause){SIGBUS, BUS_ADRERR};
  bool is_mapped =
      (status & ~LEVEL_MASK) == PERMISSION || hint >> 32 == SEGV_ACCERR;
  return (struct cause){SIGSEGV, is_mapped ? SEGV_ACCERR : SEGV_MAPERR};
}

static void describe_fault(struct held *held, uint64_t hint) {
  const struct hive_realm_context *context = &held->context;
  uintptr_t address = context->pc;
  struct cause cause = {SIGILL, ILL_ILLOPC};
  switch (context->syndrome >> CLASS_SHIFT & FIELD_MASK) {
  case INSTRUCTION_ABORT:
  case DATA_ABORT:
    address = hive_unlabelled(context->fault_address);
    cause = cause_of_abort(context->syndrome & FIELD_MASK, address, hint);
    break;
  case MISALIGNED_PC:
  case MISALIGNED_SP:
    cause = (struct cause){SIGBUS, BUS_ADRALN};
    break;
  case FLOATING_POINT:
    cause = (struct cause){SIGFPE, FPE_FLTINV};
    break;
  case BREAKPOINT:
    cause = (struct cause){SIGTRAP, TRAP_BRKPT};
    break;
  default:
    break;
  }
  held->frame.info.si_signo = cause.signal;
  held->frame.info.si_code = cause.code;
  held->frame.info.si_addr = (void *)address;
}

static void take(struct held *held) {
  hive_zero((uintptr_t)held, sizeof *held);
  if (hive_take_context(&held->context))
    hive_abort_realm();
  mcontext_t *machine = &held->frame.context.uc_mcontext;
  hive_copy((uintptr_t)machine->regs, (uintptr_t)held->context.x,
            sizeof machine->regs);
  machine->sp = held->context.sp;
  machine->pc = held->context.pc;
}

static uint64_t *mask_in(struct hive_signal_frame *frame) {
  return (uint64_t *)&frame->context.uc_sigmask;
}

void hive_cca_signal(uintptr_t info, uint64_t signal_mask, uint64_t hint) {
  struct held held;
  take(&held);
  struct hive_thread *thread =
      hive_own_thread(hive_thread_number(held.context.sp));
  if (!thread)
    hive_abort_realm();
  *mask_in(&held.frame) = signal_mask;

  /* The kernel can cause a fault of the gates' at any access to the host's
   * memory, so none is ever resumed. */
  if (hive_in_image(__hive_image.trusted, held.context.pc)) {
    describe_fault(&held, hint);
    struct hive_fault fault;
    hive_classify(&fault, &held.frame);
    hive_try_rewind(&fault, &held.frame, thread);
    hive_report_fault(&fault, &held.frame, thread,
                      hive_state->gates->host_stack(thread, 0));
  }
  siginfo_t *own = &held.frame.info;
  if (info) {
    hive_copy((uintptr_t)own, hive_unlabelled(info), sizeof *own);
    if (hive_is_fault_signal(own->si_signo) && own->si_code > 0)
      own->si_code = SI_USER;
  } else {
    describe_fault(&held, hint);
  }
  hive_signal_arrived(&held.frame);
  hive_cca_sigreturn(&held.frame);
}

void hive_cca_sigreturn(struct hive_signal_frame *frame) {
  hive_return_to_group(hive_thread_at(hive_thread_number((uintptr_t)frame)));
  hive_syscall(HIVE_SYS_SET_MASK, *mask_in(frame), 0, 0, 0, 0);
  hive_restore_context(&((struct held *)frame)->context);
  hive_abort_realm();
}

uintptr_t hive_cca_examine_held(uint64_t hint, uintptr_t below) {
  struct held held;
  take(&held);
  describe_fault(&held, hint);
  /* These would be shown as the host's, and may still be a domain's. */
  mcontext_t *machine = &held.frame.context.uc_mcontext;
  machine->regs[HIVE_DWARF_FP] = machine->regs[HIVE_DWARF_RETURN] = 0;
  struct hive_fault fault;
  hive_classify(&fault, &held.frame);
  return hive_publish_fault(&fault, &held.frame, hive_active_thread(), below);
}

uintptr_t hive_cca_examine(uintptr_t address, uintptr_t below) {
  struct hive_signal_frame frame;
  hive_copy((uintptr_t)&frame, hive_unlabelled(address),
            offsetof(struct hive_signal_frame, context.uc_mcontext.pstate));
  mcontext_t *machine = &frame.context.uc_mcontext;
  machine->sp = hive_unlabelled(machine->sp);
  machine->pc = hive_unlabelled(machine->pc);
  struct hive_fault fault;
  return hive_classify(&fault, &frame)
             ? hive_publish_fault(&fault, &frame, hive_active_thread(), below)
             : 0;
}
