#include "runtime/core/context.h"

void hive_survey_machine(struct hive_machine *machine) {}

struct hive_frame
hive_interrupted_frame(const struct hive_signal_frame *frame) {
  const mcontext_t *machine = &frame->context.uc_mcontext;
  return (struct hive_frame){machine->pc, machine->sp, machine->regs[29],
                             machine->regs[30], false};
}

static uint32_t instruction_of(const struct hive_signal_frame *frame) {
  return *(const uint32_t *)frame->context.uc_mcontext.pc;
}

bool hive_is_label_fault(const struct hive_signal_frame *frame) {
  return frame->info.si_code == SEGV_MTESERR;
}

/* Decoded, because not every signal frame carries the syndrome register. */
bool hive_is_write_fault(const struct hive_signal_frame *frame) {
  uint32_t instruction = instruction_of(frame);
  if ((instruction & 0x3b200c00) == 0x38200000) /* Atomic, or LDAPR. */
    return (instruction & 0xf000) != 0xc000;
  if ((instruction & 0x3fa07c00) == 0x08a07c00) /* Compare and swap. */
    return true;
  if ((instruction & 0x3c000000) == 0x38000000) /* One general register. */
    return (instruction & 0x00c00000) == 0;
  return (instruction & 0x00400000) == 0;
}

unsigned hive_trap_reason(const struct hive_signal_frame *frame,
                          uintptr_t *subject) {
  if (frame->info.si_code != TRAP_BRKPT ||
      (instruction_of(frame) & 0xffe0001f) != 0xd4200000)
    return HIVE_TRAP_COUNT;
  *subject = frame->context.uc_mcontext.regs[0];
  return (instruction_of(frame) >> 5 & 0xffff) - HIVE_TRAP_BASE;
}

void hive_translate_trap(struct hive_signal_frame *frame) {
  uintptr_t subject;
  if (frame->info.si_signo == SIGTRAP &&
      hive_trap_reason(frame, &subject) == HIVE_TRAP_DIVISION) {
    frame->info.si_signo = SIGFPE;
    frame->info.si_code = FPE_INTDIV;
  }
}

/* A store that was forced into the arena follows `bfxil x13, xN, #0, #44`. */
uintptr_t hive_intended_address(const struct hive_signal_frame *frame,
                                uintptr_t address) {
  const mcontext_t *machine = &frame->context.uc_mcontext;
  const uint32_t source_field = 31 << 5;
  uint32_t before = ((const uint32_t *)machine->pc)[-1];
  unsigned source = (before & source_field) >> 5;
  if ((before & ~source_field) != (0xb340000d | (HIVE_ARENA_BITS - 1) << 10))
    return address;
  return hive_unlabelled(address - machine->regs[13] +
                         (source == 31 ? 0 : machine->regs[source]));
}

/* A handler inherits them. */
void hive_restore_fp_modes(const struct hive_signal_frame *frame) {}

/* Gates call a thunk from the first instruction of its window. */
bool hive_returns_to_gate(uintptr_t address) {
  return address % (1 << HIVE_WINDOW_BITS) == HIVE_CALL_DISTANCE;
}

/* Either of the first two may be borrowed for the control stack. */
void hive_change_label(struct hive_signal_frame *frame, unsigned from,
                       unsigned to) {
  static const uint8_t tagged[] = {13, 15, 18};
  for (size_t i = 0; i < sizeof tagged; i++) {
    __typeof__(frame->context.uc_mcontext.sp) *value =
        &frame->context.uc_mcontext.regs[tagged[i]];
    if (*value >> HIVE_LABEL_SHIFT == from)
      *value = hive_labelled(*value, to);
  }
}

void hive_copy_registers(const struct hive_frame_copy *copy) {
  const mcontext_t *machine = &copy->from->context.uc_mcontext;
  uintptr_t distance = (uintptr_t)copy->to - (uintptr_t)copy->from;
  hive_copy_part(copy, machine,
                 offsetof(mcontext_t, pstate) + sizeof machine->pstate);

  const struct _aarch64_ctx *record = (const void *)machine->__reserved;
  for (; record->magic;
       record = (const void *)((const char *)record + record->size)) {
    hive_copy_part(copy, record, record->size);
    if (record->magic != EXTRA_MAGIC)
      continue;
    /* It points to the remaining records. */
    const struct extra_context *extra = (const void *)record;
    hive_copy_part(copy, (const void *)extra->datap, extra->size);
    ((struct extra_context *)((uintptr_t)extra + distance))->datap += distance;
  }
}

void hive_finish_blank_frame(struct hive_signal_frame *frame) {}
