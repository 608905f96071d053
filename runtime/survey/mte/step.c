/* Steps in a mirror, with PSTATE.TCO set, which turns tag checks off. */
#include "message.h"
#include "mirror.h"
#include "runtime/core/trusted.h"

#define TAG_CHECK_OVERRIDE (1UL << 25)

extern const uint32_t hive_private_thunk[], hive_private_return[],
    __hive_survey_call[];

/* From the instruction to its copy. */
static _Thread_local uintptr_t distance;

/* QEMU heeds the frame's bit only once an instruction has written it too. */
static void override_checks(mcontext_t *machine, uint64_t bit) {
  machine->pstate = (machine->pstate & ~TAG_CHECK_OVERRIDE) | bit;
  __asm__ volatile("msr tco, %0" : : "r"(bit));
}

bool hive_begin_step(struct hive_signal_frame *frame, unsigned owner) {
  mcontext_t *machine = &frame->context.uc_mcontext;
  const uint32_t *copy = hive_mirror((const uint32_t *)machine->pc);
  if (!copy)
    return false;
  distance = (uintptr_t)copy - machine->pc;
  machine->pc = (uintptr_t)copy;
  override_checks(machine, TAG_CHECK_OVERRIDE);
  return true;
}

bool hive_end_step(struct hive_signal_frame *frame) {
  mcontext_t *machine = &frame->context.uc_mcontext;
  machine->pc -= distance;
  override_checks(machine, 0);
  return frame->info.si_signo == SIGTRAP && frame->info.si_code > 0;
}

const struct hive_door hive_private_door = {.thunk =
                                                (uintptr_t)hive_private_thunk,
                                            .argument_size = MESSAGE_SIZE,
                                            .result_size = MESSAGE_STACK};

void hive_redirect_call(struct hive_signal_frame *frame,
                        const struct hive_door *door) {
  mcontext_t *machine = &frame->context.uc_mcontext;
  machine->regs[17] = (uintptr_t)door;
  machine->regs[16] = machine->pc + sizeof(uint32_t);
  machine->pc = (uintptr_t)__hive_survey_call;
}

bool hive_catch_return(struct hive_signal_frame *frame) {
  mcontext_t *machine = &frame->context.uc_mcontext;
  unsigned party = hive_lane_party(machine->sp);
  if (!hive_is_runtime_stack(machine->sp) || party == HIVE_HOST_PARTY ||
      party > __hive_image.domain_count ||
      machine->pc != hive_domain(party)->code.start + RETURN_OFFSET)
    return false;
  machine->pc = (uintptr_t)hive_private_return;
  return (frame->info.si_signo == SIGSEGV || frame->info.si_signo == SIGILL) &&
         frame->info.si_code > 0;
}
