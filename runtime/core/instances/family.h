/* The records of a *family*: all the instances of one domain.
 *
 * They lie where an ordinary domain has its heap:
 *
 *   0        struct hive_family
 *   64 KiB   a page that a fork wipes
 *   1 GiB    struct hive_instance, by index, from a little below
 *   2 GiB    struct hive_node, by index
 *   4 GiB    struct hive_shelf, by group
 *   64 GiB   the pool
 *
 * No instance reaches them. On x86-64 they have the domain's key, so that a
 * change of instance needs no other rights, and so the trusted half takes them
 * as hostile: they hold indices and offsets, which cannot lead out of that
 * heap.
 */
#ifndef HIVE_FAMILY_H
#define HIVE_FAMILY_H

#include "abi.h"

/* Every entry reads these two. At round addresses they would share a set of the
 * processor's cache, or of its TLB, with the family, the lane and the post. */
#define HIVE_FORK_SIGN 0x10880
#define HIVE_INSTANCE_TABLE ((1UL << 30) - 0xd0000)
#define HIVE_NODE_TABLE (1UL << 31)
#define HIVE_SHELF_TABLE (1UL << 32)
#define HIVE_SHELF_BITS 20
#define HIVE_NODE_BITS 26
#define HIVE_GRANULE_BITS 4
#define HIVE_EXTENT_CLASSES 128

/* It has been discarded, and no call may begin until it has been reset. */
#define HIVE_DYING (1UL << 31)

struct hive_instance {
  /* A generation, odd while the instance exists, above HIVE_DYING and the
   * number of calls that have entered it and not ended. */
  uint64_t state;
  uint64_t owner; /* A thread id, or 0. */
  uint64_t quota, usage;
  uint32_t life;        /* Changes when it is discarded. */
  uint32_t hold;        /* The monitor's, as is `tenure`. */
  uint32_t variables;   /* In granules from the pool's start. */
  uint32_t extents;     /* A list of nodes; or else the next free index. */
  uint32_t grants;      /* A list of nodes. */
  uint32_t revocations; /* Changes before a grant's node is used again. */
  uint32_t epoch;       /* The family's, when it got an owner. */
  uint16_t tenure;
  bool is_locked, is_hot;
};
_Static_assert(sizeof(struct hive_instance) == 64, "a line of the cache");

/* Index 0 ends a list. A list changes in one store, so that the child of a fork
 * finds it whole. */
struct hive_node {
  uint32_t next;
  bool is_heap;   /* An extent that counts towards the quota. */
  bool is_parked; /* The monitor's: it lacks its instance's label for now. */
  union {
    struct {
      uint32_t start, size; /* In granules. */
    };
    uint64_t thread;
  };
};

/* An array that is mapped as it grows. Element 0 is not used. */
struct hive_table {
  uint32_t count, free;
  size_t mapped;
};

/* A group's part of the pool. */
struct hive_shelf {
  uint32_t next, end; /* In granules: what is mapped and yet to be cut. */
  uint32_t free_extents[HIVE_EXTENT_CLASSES];
};

struct hive_family {
  struct hive_table instances, nodes, shelves;
  uintptr_t origin; /* The template's variables, down to their alignment. */
  uint32_t epoch;   /* How many forks led to this process. */
  uint32_t hot;
  long process;
  uint64_t only; /* The instance, if the domain is just a sandbox. */
  /* `hits` and `misses` are those of the threads that have ended. */
  uint64_t live, hits, misses, preemptions;
  /* In granules: how much of the pool's two halves has been given out. */
  uint32_t small_end, large_end;
  struct hive_shelf first_shelf;
  _Alignas(64) char monitor[1024];
};
_Static_assert(sizeof(struct hive_family) <= 0x1000, "it has one page");

static inline void *hive_family_part(unsigned party, uintptr_t offset) {
  return (void *)hive_labelled(hive_heap_start(party) + offset,
                               hive_keeper_of(party));
}

static inline struct hive_family *hive_family(unsigned party) {
  return hive_family_part(party, 0);
}

static inline struct hive_instance *hive_instance_at(unsigned party,
                                                     uint32_t index) {
  return (struct hive_instance *)hive_family_part(party, HIVE_INSTANCE_TABLE) +
         index % (1 << HIVE_INDEX_BITS);
}

static inline struct hive_node *hive_node_at(unsigned party, uint32_t index) {
  return (struct hive_node *)hive_family_part(party, HIVE_NODE_TABLE) +
         index % (1 << HIVE_NODE_BITS);
}

static inline size_t hive_bytes(uint32_t granules) {
  return (size_t)granules << HIVE_GRANULE_BITS;
}

static inline uintptr_t hive_pool_address(unsigned party, uint32_t granules) {
  return hive_pool_start(party) + hive_bytes(granules);
}

static inline uint32_t hive_users(const struct hive_instance *instance) {
  return __atomic_load_n(&instance->state, __ATOMIC_SEQ_CST) % HIVE_DYING;
}

static inline uint64_t hive_handle_of(unsigned party, uint32_t index) {
  return hive_handle(hive_instance_at(party, index)->state >>
                         HIVE_GENERATION_SHIFT,
                     party, index);
}

#endif
