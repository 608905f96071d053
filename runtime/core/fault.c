/* Decides whether a signal is a violation, and whose memory it was about. */
#include "instances/abi.h"
#include "trusted.h"

unsigned hive_code_owner(uintptr_t pc) {
  unsigned party = __hive_image.domain_count;
  while (party && !hive_in_image(hive_domain(party)->code, pc))
    party--;
  return party;
}

bool hive_door_recovers(uintptr_t door) {
  uintptr_t offset = door - hive_state->doors;
  return offset % sizeof(struct hive_door) == 0 &&
         offset >> HIVE_DOOR_SHIFT < hive_state->door_count &&
         ((const struct hive_door *)door)->flags & HIVE_DOOR_RECOVERS;
}

static enum hive_region locate_in_lane(uintptr_t offset) {
  if (offset < HIVE_LANE_THREAD_LOCALS)
    return HIVE_REGION_CONTROL_STACK;
  return offset < HIVE_LANE_THREAD_LOCALS + HIVE_MAX_THREAD_LOCALS
             ? HIVE_REGION_THREAD_LOCAL
             : HIVE_REGION_DATA_STACK;
}

static enum hive_region locate_in_arena(uintptr_t address, unsigned *owner) {
  if ((address - HIVE_TRANSFERS) >> HIVE_TRANSFER_BITS == 0) {
    *owner = hive_transfer_owner(address);
    return HIVE_REGION_TRANSFER;
  }
  bool is_lane = address >= HIVE_THREADS;
  uintptr_t party = is_lane ? hive_lane_party(address)
                            : (address - HIVE_HEAPS) >> HIVE_HEAP_BITS;
  if (party == HIVE_HOST_PARTY || party > __hive_image.domain_count ||
      (is_lane && hive_thread_number(address) == 0)) {
    *owner = HIVE_TRUSTED_PARTY;
    return HIVE_REGION_RUNTIME;
  }
  *owner = party;
  return is_lane ? locate_in_lane(address % HIVE_DATA_TOP) : HIVE_REGION_HEAP;
}

enum hive_region hive_locate(uintptr_t address, unsigned *owner) {
  if (hive_in_arena(address))
    return locate_in_arena(address, owner);
  for (*owner = __hive_image.domain_count; *owner; --*owner)
    if (hive_in_image(hive_domain(*owner)->data, address) ||
        hive_in_image(hive_domain(*owner)->bss, address))
      return HIVE_REGION_GLOBAL;
  return HIVE_REGION_NONE;
}

/* Private memory comes in whole pages. */
bool hive_is_public(uintptr_t address, size_t size) {
  unsigned owner;
  for (size_t offset = 0; offset < size; offset += hive_state->page_size)
    if (hive_locate(address + offset, &owner))
      return false;
  return !hive_locate(address + size - 1, &owner);
}

/* Nothing else of a sandbox's is refused outside the arena. */
static void blame_write(struct hive_fault *fault) {
  fault->kind = HIVE_FAULT_ACCESS;
  fault->is_write = true;
}

/* Sets the kind if the instruction is one of the runtime's traps. */
static bool classify_trap(struct hive_fault *fault,
                          const struct hive_signal_frame *frame, uintptr_t pc) {
  uintptr_t subject = 0;
  unsigned reason = hive_trap_reason(frame, &subject);
  if (reason >= HIVE_TRAP_COUNT)
    return false;
  fault->kind = (int)reason;
  fault->address = 0;
  if (reason == HIVE_TRAP_PRIVATE_CALL) {
    fault->address = pc;
    fault->owner = hive_code_owner(pc);
  } else if (reason == HIVE_TRAP_INVALID_FREE ||
             reason == HIVE_TRAP_DOUBLE_FREE ||
             reason == HIVE_TRAP_OUTSIDE_INSTANCE) {
    fault->address = hive_unlabelled(subject);
    fault->region = hive_locate(fault->address, &fault->owner);
  }
  if (reason == HIVE_TRAP_OUTSIDE_INSTANCE && !hive_in_arena(fault->address))
    blame_write(fault);
  return true;
}

static bool classify_access(struct hive_fault *fault,
                            const struct hive_signal_frame *frame,
                            uintptr_t pc) {
  uintptr_t touched = fault->address;
  if (hive_has_flag(fault->actor, HIVE_DOMAIN_SANDBOX) &&
      hive_code_owner(pc - HIVE_CALL_DISTANCE) == fault->actor)
    fault->address = hive_intended_address(frame, touched);
  fault->region = hive_locate(fault->address, &fault->owner);
  if (fault->address != touched) {
    blame_write(fault);
    return true;
  }
  if (fault->region == HIVE_REGION_NONE ||
      fault->address == hive_unlabelled(pc))
    return false;
  bool is_stack = fault->region == HIVE_REGION_CONTROL_STACK;
  if (is_stack && fault->owner == fault->actor && !hive_is_label_fault(frame)) {
    fault->kind = HIVE_TRAP_STACK_OVERFLOW;
    return true;
  }
  if (fault->owner == fault->actor && hive_has_instances(fault->actor) &&
      hive_is_label_fault(frame)) {
    fault->kind = HIVE_TRAP_OUTSIDE_INSTANCE;
    return true;
  }
  if (!is_stack && (fault->owner == fault->actor || !fault->owner))
    return false;
  fault->kind = HIVE_FAULT_ACCESS;
  fault->is_write = hive_is_write_fault(frame);
  return true;
}

bool hive_classify(struct hive_fault *fault,
                   const struct hive_signal_frame *frame) {
  struct hive_frame at = hive_interrupted_frame(frame);
  hive_zero((uintptr_t)fault, sizeof *fault);
  fault->kind = HIVE_FAULT_CRASH;
  fault->signal = frame->info.si_signo;
  fault->address = hive_unlabelled((uintptr_t)frame->info.si_addr);
  if (hive_is_runtime_stack(at.sp))
    fault->actor = hive_lane_party(at.sp);
  /* Counting a domain's instructions tells which way it branched. A debugger's
   * traps never reach the program. */
  if (fault->signal == SIGTRAP && fault->actor != HIVE_HOST_PARTY &&
      frame->info.si_code >= TRAP_TRACE && frame->info.si_code <= TRAP_HWBKPT) {
    fault->kind = HIVE_FAULT_STEP;
    fault->address = 0;
    return true;
  }
  if (fault->signal == SIGTRAP)
    return classify_trap(fault, frame, at.pc);
  return fault->signal == SIGSEGV && classify_access(fault, frame, at.pc);
}
