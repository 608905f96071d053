/* The trusted half's memory: a record for each thread, and one for the process.
 *
 * Thread n owns the area at HIVE_THREADS + (n << HIVE_THREAD_BITS). The area
 * has a lane of 32 MiB for each party, mapped when the thread first enters it:
 *
 *   offset    a domain's lane            the host's lane
 *   0                                    struct hive_thread
 *   1 MiB                                the signal stack
 *   4-12      the control stack          the stack of struct hive_crossing
 *   20-32     the data stack
 *
 * The rest stays unmapped, as guards. So inside a domain sp, which the domain
 * cannot forge, names both the thread and the party. Area 0 belongs to no
 * thread, and holds struct hive_state and the stack that requests run on.
 */
#ifndef HIVE_THREAD_H
#define HIVE_THREAD_H

#include "abi.h"

#define HIVE_SIGNAL_STACK 0x100000
#define HIVE_CONTROL_FLOOR 0x400000
#define HIVE_CONTROL_TOP 0xc00000
#define HIVE_DATA_FLOOR 0x1400000
#define HIVE_DATA_TOP (1 << HIVE_LANE_BITS)

#define HIVE_LABEL_SHIFT 56
#define HIVE_TRUSTED_AREAS                                                     \
  (HIVE_THREADS | 0x0f00000000000000) /* With the trusted label. */

/* Offsets for the gates. */
#define STATE_DOORS 8
#define STATE_LOCK 24
#define THREAD_OWNER 8
#define THREAD_SIGNAL_FRAME 16
#define THREAD_SAVED_CLAIM 24
#define THREAD_TOP LANE_DATA_SP
#define SIGNAL_FRAME_MASK 168
#define LANE_SHIFT 8
#define LANE_DATA_SP 64
#define LANE_SP 72
#define LANE_ERRNO 80
#define LANE_LABEL 88
#define LANE_WINDOW 104
#define LANE_DATA_READY 120
#define CROSSING_OLD_SP 0
#define CROSSING_SHAPE 16
#define CROSSING_COPY 32
#define CROSSING_RETURN 48
#define CROSSING_SIZE 64

/* What a gate leaves on its caller's stack: d8-d15, x19-x28, x29 and x30. */
#define GATE_FRAME_SIZE 160
#define GATE_FRAME_FP 144

#define NO_SIGNAL_FRAME 1

/* Why a gate sent the host to __hive_enter_slowly. */
#define HIVE_REFUSED_THREAD 0
#define HIVE_REFUSED_LANE 1
#define HIVE_REFUSED_DOOR 2

#ifndef __ASSEMBLER__
#include <stdbool.h>

/* A call that has crossed a boundary and not yet returned. These are not on
 * the control stacks, where a hijacked domain could reach them through sp. */
struct hive_crossing {
  uintptr_t old_sp; /* Of the caller's lane, to restore. */
  int *callee_errno;
  uint64_t shape; /* The door's two sizes, with the caller in the low 4 bits. */
  uintptr_t message, copy; /* The caller's, and the callee's. */
  uintptr_t old_data_sp, return_address, unused; /* If a domain called. */
};

struct hive_lane {
  union {
    uint64_t zeros[8]; /* In a domain's lane, to clear registers from. */
    struct hive_thread_state {
      /* The owner while the host runs, otherwise 0. A gate takes the record by
       * swapping in 0, so two threads can never be on its stacks at once. */
      uintptr_t claim;
      uintptr_t owner; /* A thread pointer; 0 if the record is free. */
      /* While the record is suspended for a handler: the context that the
       * signal interrupted, or NO_SIGNAL_FRAME if that is the host's. */
      uintptr_t signal_frame, saved_claim;
    } thread; /* In the host's lane. */
  };
  union {
    uintptr_t data_sp;         /* Where the next entry starts. */
    struct hive_crossing *top; /* In the host's lane. */
  };
  uintptr_t sp;
  int *errno_address;
  /* 0 for the host, and until the lane is open. Gates load these in pairs. */
  uintptr_t label, label_again, window, zero;
  uintptr_t data_ready;    /* The data stack is labelled down to here, */
  uintptr_t data_floor;    /* and may grow down to here. */
  uintptr_t control_ready; /* The control stack is mapped down to here. */
} __attribute__((aligned(1 << LANE_SHIFT)));

struct hive_thread {
  struct hive_lane lanes[HIVE_MAX_DOMAINS + 1];
};

struct hive_state {
  uintptr_t claim; /* Always 0, so that thread number 0 means "none yet". */
  uintptr_t doors, door_count;
  uintptr_t lock; /* The process that is serving a request, or 0. */
  const struct hive_memory *memory;
  size_t page_size, signal_stack_size;
  size_t thread_count;   /* The highest number in use so far. */
  long transfer_changes; /* How often a page has changed hands. */
  size_t transfer_pages; /* How many have an entry in the table. */
};

#define HIVE_CHECK_OFFSET(type, field, offset)                                 \
  _Static_assert(offsetof(struct type, field) == (offset), #field)
HIVE_CHECK_OFFSET(hive_state, doors, STATE_DOORS);
HIVE_CHECK_OFFSET(hive_state, lock, STATE_LOCK);
HIVE_CHECK_OFFSET(hive_lane, top, THREAD_TOP);
HIVE_CHECK_OFFSET(hive_thread_state, owner, THREAD_OWNER);
HIVE_CHECK_OFFSET(hive_thread_state, signal_frame, THREAD_SIGNAL_FRAME);
HIVE_CHECK_OFFSET(hive_thread_state, saved_claim, THREAD_SAVED_CLAIM);
HIVE_CHECK_OFFSET(hive_lane, data_sp, LANE_DATA_SP);
HIVE_CHECK_OFFSET(hive_lane, sp, LANE_SP);
HIVE_CHECK_OFFSET(hive_lane, errno_address, LANE_ERRNO);
HIVE_CHECK_OFFSET(hive_lane, label, LANE_LABEL);
HIVE_CHECK_OFFSET(hive_lane, window, LANE_WINDOW);
HIVE_CHECK_OFFSET(hive_lane, data_ready, LANE_DATA_READY);
HIVE_CHECK_OFFSET(hive_crossing, shape, CROSSING_SHAPE);
HIVE_CHECK_OFFSET(hive_crossing, copy, CROSSING_COPY);
HIVE_CHECK_OFFSET(hive_crossing, return_address, CROSSING_RETURN);
_Static_assert(sizeof(struct hive_crossing) == CROSSING_SIZE, "size");

#define hive_state ((struct hive_state *)HIVE_TRUSTED_AREAS)

/* A party's label is its number, in the top byte of a pointer. */
static inline uintptr_t hive_unlabelled(uintptr_t address) {
  return address & ((1UL << (HIVE_LABEL_SHIFT - 1)) - 1);
}

static inline uintptr_t hive_labelled(uintptr_t address, unsigned party) {
  return hive_unlabelled(address) | (uintptr_t)party << HIVE_LABEL_SHIFT;
}

static inline bool hive_is_trusted(uintptr_t pointer) {
  return pointer >> HIVE_LABEL_SHIFT == HIVE_TRUSTED_PARTY;
}

static inline bool hive_in_range(struct hive_range range, uintptr_t address) {
  return address >= range.start && address < range.end;
}

static inline struct hive_thread *hive_thread_at(size_t number) {
  return (struct hive_thread *)(HIVE_TRUSTED_AREAS +
                                (number << HIVE_THREAD_BITS));
}

static inline size_t hive_thread_number(uintptr_t address) {
  return (address >> HIVE_THREAD_BITS) % HIVE_MAX_THREADS;
}

static inline unsigned hive_lane_party(uintptr_t address) {
  return (address >> HIVE_LANE_BITS) & HIVE_TRUSTED_PARTY;
}

static inline uintptr_t hive_lane_start(const struct hive_thread *thread,
                                        unsigned party) {
  return hive_unlabelled((uintptr_t)thread) +
         ((uintptr_t)party << HIVE_LANE_BITS);
}

/* The record below every real one. */
static inline struct hive_crossing *
hive_no_crossing(const struct hive_thread *thread) {
  return (struct hive_crossing *)((uintptr_t)thread + HIVE_CONTROL_TOP) - 1;
}

static inline unsigned hive_crossing_caller(const struct hive_crossing *c) {
  return c->shape & HIVE_TRUSTED_PARTY;
}
#endif

#endif
