/* What the mte gates keep for a thread, all of it with the trusted tag. The
 * host's lane has:
 *
 *   MiB
 *   0      a struct hive_lane for each party
 *   1      the signal stack
 *   4-12   the stack of struct hive_crossing
 *   12-32  each domain's table of saves
 */
#ifndef HIVE_MTE_LANES_H
#define HIVE_MTE_LANES_H

#include "runtime/core/saves.h"
#include "runtime/core/thread.h"

#define HIVE_SIGNAL_STACK 0x100000

/* Offsets for the gates. */
#define THREAD_TOP LANE_DATA_SP
#define LANE_SHIFT 8
#define LANE_DATA_SP 64
#define LANE_SP 72
#define LANE_ERRNO 80
#define LANE_LABEL 88
#define LANE_WINDOW 104
#define LANE_DATA_READY 120
#define LANE_POST 144
#define LANE_IS_ALERTED 168
#define LANE_SAVES 176
#define CROSSING_OLD_SP 0
#define CROSSING_SHAPE 16
#define CROSSING_COPY 32
#define CROSSING_RETURN 48
#define CROSSING_SIZE 64

/* What a gate leaves on its caller's stack: d8-d15, x19-x28, x29 and x30. */
#define GATE_FRAME_SIZE 160
#define GATE_FRAME_FP 144

#ifndef __ASSEMBLER__
/* A call that has crossed a boundary and not yet returned. These are not on
 * the control stacks, where a hijacked domain could reach them through sp. A
 * gate changes the top crossing and the host's sp in one store, so a signal
 * never finds the two out of step. */
struct hive_crossing {
  uintptr_t old_sp; /* Of the caller's lane, to restore. */
  int *callee_errno;
  uint64_t shape; /* The door's two sizes, with the caller in the low 4 bits. */
  uintptr_t message, copy; /* The caller's, and the callee's. */
  uintptr_t old_data_sp;   /* If a domain called, as is `sp`. */
  union {
    uintptr_t return_address; /* A domain's. */
    uintptr_t door;           /* The host's. */
  };
  uintptr_t sp;
};

struct hive_lane {
  union {
    uint64_t zeros[8]; /* In a domain's lane, to clear registers from. */
    /* In the host's lane. Its claim is the owner while the host runs, otherwise
     * 0. A gate takes the record by swapping in 0, so two threads can never be
     * on its stacks at once. */
    struct hive_thread thread;
  };
  union {
    uintptr_t data_sp;         /* Where the next entry starts. */
    struct hive_crossing *top; /* In the host's lane. */
  };
  uintptr_t sp;
  int *errno_address;
  /* 0 for the host, and until the lane is open. Gates load these in pairs.
   * The second is the arena's start with that label, for x13. */
  uintptr_t label, arena, window, zero;
  uintptr_t data_ready;    /* The data stack is labelled down to here, */
  uintptr_t data_floor;    /* and may grow down to here. */
  uintptr_t control_ready; /* The control stack is mapped down to here. */
  struct hive_post *post;  /* If the domain has instances. */
  /* Under cca, 0 or 1 more than a GPT: the one that has the lane's context, and
   * the one that has these offsets of the instances' stack. */
  uint32_t context_view, stack_view, stack_from, stack_to;
  uint64_t is_alerted;
  uintptr_t saves, saves_used, saves_mapped; /* The table, and two sizes. */
} __attribute__((aligned(1 << LANE_SHIFT)));

HIVE_CHECK_OFFSET(hive_lane, top, THREAD_TOP);
HIVE_CHECK_OFFSET(hive_lane, data_sp, LANE_DATA_SP);
HIVE_CHECK_OFFSET(hive_lane, sp, LANE_SP);
HIVE_CHECK_OFFSET(hive_lane, errno_address, LANE_ERRNO);
HIVE_CHECK_OFFSET(hive_lane, label, LANE_LABEL);
HIVE_CHECK_OFFSET(hive_lane, window, LANE_WINDOW);
HIVE_CHECK_OFFSET(hive_lane, data_ready, LANE_DATA_READY);
HIVE_CHECK_OFFSET(hive_lane, post, LANE_POST);
HIVE_CHECK_OFFSET(hive_lane, is_alerted, LANE_IS_ALERTED);
HIVE_CHECK_OFFSET(hive_lane, saves, LANE_SAVES);
HIVE_CHECK_OFFSET(hive_crossing, shape, CROSSING_SHAPE);
HIVE_CHECK_OFFSET(hive_crossing, copy, CROSSING_COPY);
HIVE_CHECK_OFFSET(hive_crossing, return_address, CROSSING_RETURN);
_Static_assert(sizeof(struct hive_crossing) == CROSSING_SIZE, "size");
_Static_assert(sizeof(struct hive_thread) <= LANE_DATA_SP, "size");
_Static_assert((HIVE_MAX_DOMAINS + 1) * sizeof(struct hive_lane) <=
                   HIVE_THREAD_STANDING,
               "size");
_Static_assert(HIVE_CONTROL_TOP + HIVE_MAX_DOMAINS * HIVE_SAVES_SIZE <=
                   HIVE_DATA_TOP,
               "size");
_Static_assert(GATE_FRAME_SIZE <= HIVE_RED_ZONE, "a signal would clobber it");

static inline struct hive_lane *hive_lane(const struct hive_thread *thread,
                                          unsigned party) {
  return (struct hive_lane *)thread + party;
}

/* The record of the lane that `object` lies in. */
static inline struct hive_lane *hive_lane_of(const void *object) {
  return hive_lane(hive_thread_at(hive_thread_number((uintptr_t)object)),
                   hive_lane_party((uintptr_t)object));
}

/* The crossing below every real one. */
static inline struct hive_crossing *
hive_no_crossing(const struct hive_thread *thread) {
  return (struct hive_crossing *)((uintptr_t)thread + HIVE_CONTROL_TOP) - 1;
}

static inline unsigned hive_crossing_caller(const struct hive_crossing *c) {
  return c->shape & HIVE_TRUSTED_PARTY;
}
#endif

#endif
