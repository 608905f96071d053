/* Decides whether a signal is a violation, and whose memory it was about. */
#include "trusted.h"

bool hive_is_domain_code(uintptr_t pc) {
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    if (hive_in_range(hive_domain(party)->code, pc))
      return true;
  return false;
}

static enum hive_region locate_in_arena(uintptr_t address, unsigned *owner) {
  if ((address - HIVE_TRANSFERS) >> HIVE_TRANSFER_BITS == 0) {
    *owner = hive_transfer_owner(address);
    return HIVE_REGION_TRANSFER;
  }
  bool is_stack = address >= HIVE_THREADS;
  uintptr_t party = is_stack ? hive_lane_party(address)
                             : (address - HIVE_HEAPS) >> HIVE_HEAP_BITS;
  if (party == HIVE_HOST_PARTY || party > __hive_image.domain_count ||
      (is_stack && hive_thread_number(address) == 0)) {
    *owner = HIVE_TRUSTED_PARTY;
    return HIVE_REGION_RUNTIME;
  }
  *owner = party;
  if (!is_stack)
    return HIVE_REGION_HEAP;
  return address % HIVE_DATA_TOP < HIVE_DATA_TOP / 2 ? HIVE_REGION_CONTROL_STACK
                                                     : HIVE_REGION_DATA_STACK;
}

enum hive_region hive_locate(uintptr_t address, unsigned *owner) {
  if ((address - HIVE_ARENA) >> HIVE_ARENA_BITS == 0)
    return locate_in_arena(address, owner);
  for (*owner = __hive_image.domain_count; *owner; --*owner)
    if (hive_in_range(hive_domain(*owner)->data, address) ||
        hive_in_range(hive_domain(*owner)->bss, address))
      return HIVE_REGION_GLOBAL;
  return HIVE_REGION_NONE;
}

/* Decoded, because not every signal frame carries the syndrome register. */
static bool is_store(uint32_t instruction) {
  if ((instruction & 0x3b200c00) == 0x38200000) /* Atomic, or LDAPR. */
    return (instruction & 0xf000) != 0xc000;
  if ((instruction & 0x3fa07c00) == 0x08a07c00) /* Compare and swap. */
    return true;
  if ((instruction & 0x3c000000) == 0x38000000) /* One general register. */
    return (instruction & 0x00c00000) == 0;
  return (instruction & 0x00400000) == 0;
}

/* Sets the kind if the instruction is one of the runtime's traps. */
static bool classify_trap(struct hive_fault *fault, const mcontext_t *context) {
  uint32_t instruction = *(const uint32_t *)context->pc;
  uint32_t reason = (instruction >> 5 & 0xffff) - HIVE_TRAP_BASE;
  if ((instruction & 0xffe0001f) != 0xd4200000 || reason >= HIVE_TRAP_COUNT)
    return false;
  fault->kind = (int)reason;
  fault->address = 0;
  if (reason == HIVE_TRAP_PRIVATE_CALL) {
    fault->address = context->pc;
    for (unsigned party = 1; party <= __hive_image.domain_count; party++)
      if (hive_in_range(hive_domain(party)->code, context->pc))
        fault->owner = party;
  } else if (reason == HIVE_TRAP_INVALID_FREE ||
             reason == HIVE_TRAP_DOUBLE_FREE) {
    fault->address = hive_unlabelled(context->regs[0]);
    fault->region = hive_locate(fault->address, &fault->owner);
  }
  return true;
}

static bool classify_access(struct hive_fault *fault, const siginfo_t *info,
                            const mcontext_t *context) {
  fault->region = hive_locate(fault->address, &fault->owner);
  if (fault->region == HIVE_REGION_NONE ||
      fault->address == hive_unlabelled(context->pc))
    return false;
  bool is_stack = fault->region == HIVE_REGION_CONTROL_STACK;
  if (is_stack && fault->owner == fault->actor &&
      info->si_code != SEGV_MTESERR) {
    fault->kind = HIVE_TRAP_STACK_OVERFLOW;
    return true;
  }
  if (!is_stack && (fault->owner == fault->actor || !fault->owner))
    return false;
  fault->kind = HIVE_FAULT_ACCESS;
  fault->is_write = is_store(*(const uint32_t *)context->pc);
  return true;
}

bool hive_classify(struct hive_fault *fault, const siginfo_t *info,
                   const mcontext_t *context) {
  hive_zero((uintptr_t)fault, sizeof *fault);
  fault->kind = HIVE_FAULT_CRASH;
  fault->signal = info->si_signo;
  fault->address = hive_unlabelled((uintptr_t)info->si_addr);
  if (hive_is_trusted(context->sp))
    fault->actor = hive_lane_party(context->sp);
  if (info->si_signo == SIGTRAP)
    return info->si_code == TRAP_BRKPT && classify_trap(fault, context);
  return info->si_signo == SIGSEGV && classify_access(fault, info, context);
}
