/* How trusted code reaches a party's memory on AArch64: with its label, which
 * is its number, in the top byte of the pointer. */
#ifndef HIVE_AARCH64_LABELS_H
#define HIVE_AARCH64_LABELS_H

#include "runtime/core/abi.h"

#define HIVE_LABEL_SHIFT 56
#define HIVE_TRUSTED_AREAS (HIVE_THREADS | 0x0f00000000000000)

/* Instances own memory in chunks, each run of which has a gap after it. */
#define HIVE_CHUNK 32
#define HIVE_GAP 0
#define HIVE_NOBODY HIVE_TRUSTED_PARTY

#ifndef __ASSEMBLER__
/* Who has the records of a domain's instances. */
static inline unsigned hive_keeper_of(unsigned party) {
  return HIVE_TRUSTED_PARTY;
}

static inline uintptr_t hive_unlabelled(uintptr_t address) {
  return address & ((1UL << (HIVE_LABEL_SHIFT - 1)) - 1);
}

static inline uintptr_t hive_labelled(uintptr_t address, unsigned party) {
  return hive_unlabelled(address) | (uintptr_t)party << HIVE_LABEL_SHIFT;
}

/* Whether a stack pointer is on one of the runtime's stacks. */
static inline bool hive_is_runtime_stack(uintptr_t sp) {
  return sp >> HIVE_LABEL_SHIFT == HIVE_TRUSTED_PARTY;
}
#endif

#endif
