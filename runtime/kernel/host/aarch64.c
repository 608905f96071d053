/* The defences' host half on AArch64. */
#include "defences.h"

#define PSTATE_TCO (1UL << 25) /* Turns tag checks off. */
#define TAG_BITS (-1UL << 55)
#define MIDR_IMPLEMENTER 0xff000000

/* A masked host has a tag in each of these, or else none in the top bits. */
static const uint8_t mask_registers[] = {13, 14, 15, 18};

/* Arm keeps implementer 0 for software, and QEMU's `max` has it. */
bool __hive_is_emulated(void) {
  uint64_t id;
  __asm__("mrs %0, midr_el1" : "=r"(id));
  return !(id & MIDR_IMPLEMENTER);
}

void __hive_note_rights(struct hive_context_rights *rights,
                        const ucontext_t *context) {
  rights->stack = context->uc_stack;
  rights->state = context->uc_mcontext.pstate;
  for (size_t i = 0; i < sizeof mask_registers; i++)
    rights->masks[i] = context->uc_mcontext.regs[mask_registers[i]];
}

static uint64_t with_bits(uint64_t word, uint64_t from, uint64_t bits) {
  return (word & ~bits) | (from & bits);
}

void __hive_restore_rights(const struct hive_context_rights *rights,
                           ucontext_t *context) {
  mcontext_t *machine = &context->uc_mcontext;
  context->uc_stack = rights->stack;
  machine->pstate = with_bits(machine->pstate, rights->state, PSTATE_TCO);
  if (__hive_image.flags & HIVE_IMAGE_MASKED_HOST)
    for (size_t i = 0; i < sizeof mask_registers; i++)
      machine->regs[mask_registers[i]] = with_bits(
          machine->regs[mask_registers[i]], rights->masks[i], TAG_BITS);
}

/* There are no libraries, and the filter refuses all new code. */
void __hive_scan_libraries(void) {}

bool __hive_scan_new_code(const siginfo_t *info, ucontext_t *context) {
  return false;
}
