/* Collects the return addresses that only the trusted half can read. */
#include "trusted.h"

/* Where the kernel cannot try the read, a lane's whole stack is mapped. */
static bool read_own_lane(uintptr_t address, unsigned party, uintptr_t *word) {
  const struct hive_thread *thread =
      hive_own_thread(hive_thread_number(address));
  if (!thread || !hive_has_lane(thread, party) || address % sizeof *word ||
      address % HIVE_DATA_TOP - HIVE_CONTROL_FLOOR >=
          HIVE_CONTROL_TOP - HIVE_CONTROL_FLOOR)
    return false;
  *word = *(const uintptr_t *)address;
  return true;
}

bool hive_read_control_stack(uintptr_t address, uintptr_t *word) {
  unsigned party;
  if (!hive_is_runtime_stack(address) ||
      hive_locate(hive_unlabelled(address), &party) !=
          HIVE_REGION_CONTROL_STACK)
    return false;
  return hive_state->memory->is_closed_to_kernel
             ? read_own_lane(address, party, word)
             : hive_try_read(address, word);
}

/* What is not a domain's code might be private data from a spill slot. */
static bool is_worth_showing(const struct hive_frame *frame) {
  return !frame->is_return ||
         (hive_code_owner(frame->pc) && !hive_returns_to_gate(frame->pc));
}

void hive_trace_party(struct hive_fault *fault, struct hive_frame *frame) {
  if (!hive_is_runtime_stack(frame->sp)) {
    if (fault->depth < HIVE_MAX_FRAMES &&
        fault->host_stack_count < HIVE_MAX_HOST_STACKS) {
      fault->frames[fault->depth++] = 0;
      hive_copy((uintptr_t)&fault->host_stacks[fault->host_stack_count++],
                (uintptr_t)frame, sizeof *frame);
    }
    return;
  }
  while (fault->depth < HIVE_MAX_FRAMES && is_worth_showing(frame)) {
    if (frame->pc && !hive_in_image(__hive_image.trusted, frame->pc))
      fault->frames[fault->depth++] = frame->pc;
    if (!hive_unwind_or_guess(frame, hive_loaded_range(__hive_image.unwind),
                              hive_read_control_stack))
      return;
  }
}
