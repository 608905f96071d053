/* The format of a DTT: stage 1 of the Realm EL2&0 regime, without blocks.
 *
 * An invalid descriptor, at any level, holds the HIVE_PAGE_ state of all that
 * it covers. So 0 is HIVE_PAGE_SHARED.
 */
#ifndef HIVE_MONITOR_CORE_DTT_H
#define HIVE_MONITOR_CORE_DTT_H

#include "state.h"

/* A descriptor covers 1 << shift bytes. */
#define DTT_TOP_SHIFT 48
#define DTT_LEVEL_BITS 9
#define DTT_PAGE_SHIFT 12

#define DTT_VALID 3ULL
#define DTT_TAGGED (1ULL << 2) /* Attribute 1 of MAIR_EL2. */
#define DTT_NORMAL (1ULL << 5) /* NS */
#define DTT_READ_ONLY (1ULL << 7)
#define DTT_NO_EXECUTE (1ULL << 54)
/* For EL0, inner shareable, accessed, not global, never executed by EL2. */
#define DTT_PAGE (DTT_VALID | 1ULL << 6 | 0xfULL << 8 | 1ULL << 53)
#define DTT_VARIABLES (DTT_PAGE | DTT_TAGGED | DTT_NO_EXECUTE)

static inline bool dtt_is_valid(uint64_t descriptor) { return descriptor & 1; }

static inline uint64_t dtt_target(uint64_t descriptor) {
  return descriptor & (ADDRESS_LIMIT - PAGE);
}

static inline uint64_t *dtt_table(uint64_t descriptor) {
  return platform_map(dtt_target(descriptor), DMI_GPI_REALM);
}

static inline uint64_t dtt_invalid(uint64_t state) { return state << 2; }
static inline uint64_t dtt_state(uint64_t descriptor) {
  return descriptor >> 2;
}

static inline unsigned state_kind(uint64_t state) {
  return state % (1 << HIVE_PAGE_TAG_SHIFT);
}

static inline unsigned state_tag(uint64_t state) {
  return state >> HIVE_PAGE_TAG_SHIFT & 0xf;
}

static inline uint64_t state_grouped(unsigned tag, uint64_t gpt) {
  return HIVE_PAGE_GROUPED | tag << HIVE_PAGE_TAG_SHIFT |
         gpt << HIVE_PAGE_GPT_SHIFT;
}

static inline bool dtt_awaits_private(uint64_t descriptor) {
  unsigned kind = state_kind(dtt_state(descriptor));
  return !dtt_is_valid(descriptor) &&
         (kind == HIVE_PAGE_COMMON || kind == HIVE_PAGE_GROUPED);
}

static inline int64_t dtt_need_table(uint64_t va) {
  return DMI_EVENT(DMI_NEED_TABLE, va & -(PAGE << DTT_LEVEL_BITS));
}

/* Where a walk ends: at a page's descriptor, or at an invalid one above it. */
struct slot {
  uint64_t *descriptor;
  unsigned shift;
};
struct slot dtt_walk(struct realm *realm, uint64_t va);

/* Gives 0 if the slot can take that private page, in that GPT. */
int64_t dtt_prepare(struct realm *realm, struct slot slot, uint64_t va,
                    uint64_t pa, uint32_t gpt);
void dtt_install(struct realm *realm, struct slot slot, uint64_t descriptor,
                 uint32_t gpt);

/* A change to a range of addresses. */
struct sweep {
  enum { SWEEP_SET, SWEEP_MOVE, SWEEP_UNSHARE } kind;
  uint64_t operand; /* A state for SET, and a GPT for MOVE. */
  uint64_t next, end;
  int64_t budget;
};

/* Does a bounded part of it, and advances `next`. That part is complete on all
 * cores, even if the result is not 0. */
int64_t dtt_sweep(struct realm *realm, struct sweep *sweep);

#endif
