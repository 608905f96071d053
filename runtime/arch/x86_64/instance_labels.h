/* Instances under protection keys. They share their domain's key, and a table
 * has a label for each chunk of the arena, which compiled guards compare with
 * the running instance's. An instance's label is its index, so it never waits.
 */
#ifndef HIVE_X86_64_INSTANCE_LABELS_H
#define HIVE_X86_64_INSTANCE_LABELS_H

#include "runtime/core/instances/post.h"
#include "runtime/monitors/pku/lanes.h"

#define HIVE_TABLE_BITS (HIVE_ARENA_BITS - HIVE_CHUNK_BITS + 2)
_Static_assert(HIVE_LABEL_TABLES +
                       ((HIVE_MAX_DOMAINS + 1UL) << HIVE_TABLE_BITS) <=
                   HIVE_THREADS,
               "the tables do not fit");

/* Keeps the busiest labels out of the TLB's sets for round addresses, which the
 * lane fills. The host has no table, so there is room below the first. */
#define HIVE_TABLE_SKEW 0x1ab000

static inline uint32_t *hive_label_table(unsigned party) {
  return (uint32_t *)(HIVE_LABEL_TABLES - HIVE_TABLE_SKEW +
                      ((uintptr_t)party << HIVE_TABLE_BITS));
}

static inline uint32_t *hive_label_at(unsigned party, uintptr_t address) {
  return hive_label_table(party) + (address - HIVE_ARENA) / HIVE_CHUNK;
}

static inline void hive_label(unsigned party, uintptr_t address, size_t size,
                              unsigned label) {
  volatile uint32_t *next = hive_label_at(party, address);
#pragma nounroll
  for (; size >= HIVE_CHUNK; size -= HIVE_CHUNK)
    *next++ = label;
}

static inline unsigned hive_label_of(unsigned party, uintptr_t address) {
  return *hive_label_at(party, address);
}

/* Like any call, this may change xmm0. */
static inline void hive_wipe(unsigned party, uintptr_t address, size_t size) {
  hive_label(party, address, size, HIVE_NOBODY);
  uintptr_t end = address + size + HIVE_GAP;
  __asm__ volatile("vxorps %%xmm0, %%xmm0, %%xmm0\n"
                   "1:\n"
                   ".irp at, 0, 32, 64, 96, 128, 160, 192, 224\n"
                   "vmovaps %%ymm0, \\at(%0)\n"
                   ".endr\n"
                   "add $256, %0; cmp %1, %0; jb 1b\n"
                   "vzeroupper"
                   : "+r"(address)
                   : "r"(end)
                   : "cc", "memory");
}

static inline void hive_open_context(struct hive_post *post, unsigned label) {
  *hive_label_at(hive_post_party(post), hive_in_lane(post, HIVE_LANE_CONTEXT)) =
      label;
}

static inline void hive_close_context(struct hive_post *post) {
  hive_open_context(post, HIVE_NOBODY);
}

static inline uintptr_t *hive_lobby_pointer(struct hive_post *post) {
  return &((struct hive_lane *)hive_in_lane(post, 0))->data_sp;
}

static inline bool hive_has_forked(unsigned party) {
  return !*(volatile bool *)hive_family_part(party, HIVE_FORK_SIGN);
}

static inline unsigned hive_hold_label(struct hive_post *post, uint32_t index) {
  post->hits++;
  return index;
}

static inline void hive_release_label(struct hive_post *post, uint32_t index) {}

static inline void hive_lock_labels(unsigned party) {}

static inline void hive_unlock_labels(unsigned party) {}

/* There are enough labels for one group. */
static inline uint32_t hive_group_of(unsigned party, uint32_t index) {
  return 0;
}

static inline long hive_visit_group(uint32_t group) { return 0; }

static inline long hive_give_to_group(uint32_t group, uintptr_t address,
                                      size_t size) {
  return 0;
}

static inline void hive_claim_stack(const struct hive_post *post, uint32_t from,
                                    uint32_t to) {}

/* The gates have no guards. */
static inline uintptr_t hive_lobby_room(struct hive_post *post,
                                        uintptr_t message, size_t size) {
  return message;
}

#endif
