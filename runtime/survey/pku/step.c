/* Steps by opening a key in the frame's PKRU, and setting the trap flag. */
#include "message.h"
#include "runtime/core/trusted.h"

#define TRAP_FLAG 0x100
#define XSAVE_PKRU 9
#define INT3 0xcc
#define REP 0xf3
#define GUARD_NOP_SIZE 7

__attribute__((
    visibility("hidden"))) extern const uint8_t hive_repeated_instructions[],
    hive_private_thunk[], __hive_survey_call[];

static _Thread_local struct {
  uintptr_t pc;
  const uint8_t *copy; /* Where the instruction runs, if not in place. */
  uint32_t rights;
  /* An instruction can fault again, on its other operand. */
  uint32_t opened;
} step;

static uint32_t *saved_rights(struct hive_signal_frame *frame) {
  char *area = (char *)frame->context.uc_mcontext.fpregs;
  *(uint64_t *)(area + HIVE_XSAVE_HEADER) |= 1 << XSAVE_PKRU;
  return (uint32_t *)(area + hive_state->machine.components[XSAVE_PKRU].offset);
}

static const uint8_t *find_copy(const uint8_t *instruction) {
  for (const uint8_t *copy = hive_repeated_instructions; *copy == REP;
       copy += 4) {
    size_t i = 0;
    while (copy[i] != INT3 && copy[i] == instruction[i])
      i++;
    if (copy[i] == INT3)
      return copy;
  }
  return NULL;
}

bool hive_begin_step(struct hive_signal_frame *frame, unsigned owner) {
  greg_t *registers = frame->context.uc_mcontext.gregs;
  if (step.pc != (uintptr_t)registers[REG_RIP])
    step.opened = 0;
  step.pc = registers[REG_RIP];
  step.opened |= 3U << 2 * owner;
  step.rights = *saved_rights(frame);
  *saved_rights(frame) &= ~step.opened;
  step.copy = find_copy((const uint8_t *)step.pc);
  if (step.copy)
    registers[REG_RIP] = (greg_t)step.copy;
  else
    registers[REG_EFL] |= TRAP_FLAG;
  return true;
}

bool hive_end_step(struct hive_signal_frame *frame) {
  greg_t *registers = frame->context.uc_mcontext.gregs;
  bool is_done = frame->info.si_signo == SIGTRAP && frame->info.si_code > 0;
  *saved_rights(frame) = step.rights;
  registers[REG_EFL] &= ~TRAP_FLAG;
  if (step.copy)
    registers[REG_RIP] +=
        (greg_t)(step.pc - (uintptr_t)step.copy) - is_done; /* The int3. */
  if (is_done)
    step.opened = 0;
  return is_done;
}

const struct hive_door hive_private_door = {.thunk =
                                                (uintptr_t)hive_private_thunk,
                                            .argument_size = MESSAGE_SIZE,
                                            .result_size = MESSAGE_STACK};

void hive_redirect_call(struct hive_signal_frame *frame,
                        const struct hive_door *door) {
  greg_t *registers = frame->context.uc_mcontext.gregs;
  registers[REG_R10] = (greg_t)door;
  registers[REG_R11] = registers[REG_RIP] + GUARD_NOP_SIZE;
  registers[REG_RIP] = (greg_t)__hive_survey_call;
}

bool hive_catch_return(struct hive_signal_frame *frame) { return false; }
