#include "runtime/core/context.h"

#include <cpuid.h>

#define XSAVE_LEAF 0xd
#define XSAVE_FIRST_EXTENDED 2 /* The first two are in the legacy area. */
#define XSAVE_HEADER_SIZE 64
/* In the legacy area, the kernel's note of where it put an end marker. */
#define XSAVE_KERNEL_SIZE 480

#define PAGE_FAULT_WRITE 2

void hive_survey_machine(struct hive_machine *machine) {
  uint32_t present, unused_b, unused_c, unused_d;
  __cpuid_count(XSAVE_LEAF, 0, present, unused_b, unused_c, unused_d);
  uint64_t components = (uint64_t)unused_d << 32 | present;
  for (unsigned i = XSAVE_FIRST_EXTENDED; i < 64; i++)
    if (components >> i & 1)
      __cpuid_count(XSAVE_LEAF, i, machine->components[i].size,
                    machine->components[i].offset, unused_c, unused_d);
}

static uintptr_t saved(const struct hive_signal_frame *frame, int which) {
  return frame->context.uc_mcontext.gregs[which];
}

struct hive_frame
hive_interrupted_frame(const struct hive_signal_frame *frame) {
  return (struct hive_frame){saved(frame, REG_RIP), saved(frame, REG_RSP),
                             saved(frame, REG_RBP), 0, false};
}

bool hive_is_label_fault(const struct hive_signal_frame *frame) {
  return frame->info.si_code == SEGV_PKUERR;
}

bool hive_is_write_fault(const struct hive_signal_frame *frame) {
  return saved(frame, REG_ERR) & PAGE_FAULT_WRITE;
}

unsigned hive_trap_reason(const struct hive_signal_frame *frame,
                          uintptr_t *subject) {
  struct __attribute__((packed)) {
    uint8_t opcode[3];
    uint32_t number;
  } const *nop = (const void *)saved(frame, REG_RIP);
  /* Somebody else's int3 may be the last byte of its mapping. */
  uintptr_t last = (uintptr_t)(nop + 1) - 1, word;
  if (frame->info.si_code != SI_KERNEL ||
      !hive_try_read(last & -sizeof word, &word) || nop->opcode[0] != 0x0f ||
      nop->opcode[1] != 0x1f || nop->opcode[2] != 0x80)
    return HIVE_TRAP_COUNT;
  *subject = saved(frame, REG_RDI);
  return nop->number - HIVE_TRAP_BASE;
}

void hive_translate_trap(struct hive_signal_frame *frame) {}

uintptr_t hive_intended_address(const struct hive_signal_frame *frame,
                                uintptr_t address) {
  return address;
}

/* The kernel starts a handler with the default ones. */
void hive_restore_fp_modes(const struct hive_signal_frame *frame) {
  const struct _libc_fpstate *state = frame->context.uc_mcontext.fpregs;
  if ((size_t)((const char *)state - (const char *)frame) < sizeof *frame)
    __asm__ volatile("ldmxcsr %0; fldcw %1" ::"m"(state->mxcsr),
                     "m"(state->cwd));
}

bool hive_returns_to_gate(uintptr_t address) { return false; }

/* A guard's label never changes. */
void hive_change_label(struct hive_signal_frame *frame, unsigned from,
                       unsigned to) {}

void hive_copy_registers(const struct hive_frame_copy *copy) {
  const mcontext_t *machine = &copy->from->context.uc_mcontext;
  hive_copy_part(copy, machine, offsetof(mcontext_t, fpregs));

  const char *area = (const char *)machine->fpregs;
  size_t offset = area - (const char *)copy->from;
  if (offset > copy->size - HIVE_XSAVE_HEADER - XSAVE_HEADER_SIZE)
    return;
  copy->to->context.uc_mcontext.fpregs = (void *)((char *)copy->to + offset);
  hive_copy_part(copy, area, HIVE_XSAVE_HEADER + XSAVE_HEADER_SIZE);
  hive_copy_part(copy, area + *(const uint32_t *)(area + XSAVE_KERNEL_SIZE),
                 sizeof(uint64_t));
  uint64_t in_use = *(const uint64_t *)(area + HIVE_XSAVE_HEADER);
  for (unsigned i = XSAVE_FIRST_EXTENDED; i < 64; i++)
    if (in_use >> i & 1)
      hive_copy_part(copy, area + hive_state->machine.components[i].offset,
                     hive_state->machine.components[i].size);
}

void hive_finish_blank_frame(struct hive_signal_frame *frame) {
  frame->context.uc_mcontext.fpregs = (void *)(&frame->info + 1);
}
