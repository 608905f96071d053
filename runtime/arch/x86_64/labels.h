/* How trusted code reaches a party's memory on x86-64: it runs with every key
 * open, so pointers carry no label, and each that it is given must be checked.
 */
#ifndef HIVE_X86_64_LABELS_H
#define HIVE_X86_64_LABELS_H

#include "runtime/core/abi.h"

#define HIVE_TRUSTED_AREAS HIVE_THREADS

/* Instances own memory in chunks, each run of which has a gap after it: a guard
 * tests only where an access starts. */
#define HIVE_CHUNK (1 << HIVE_CHUNK_BITS)
#define HIVE_GAP HIVE_CHUNK
#define HIVE_NOBODY 0

#ifndef __ASSEMBLER__
/* Who has the records of a domain's instances. */
static inline unsigned hive_keeper_of(unsigned party) { return party; }

static inline uintptr_t hive_unlabelled(uintptr_t address) { return address; }

static inline uintptr_t hive_labelled(uintptr_t address, unsigned party) {
  return address;
}

/* Whether a stack pointer is on one of the runtime's stacks. */
static inline bool hive_is_runtime_stack(uintptr_t sp) {
  return (sp - HIVE_THREADS) >> HIVE_THREAD_BITS < HIVE_MAX_THREADS;
}
#endif

#endif
