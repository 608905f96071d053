/* What the pku gates keep for a thread.
 *
 * A call between the host and a domain writes PKRU once each way, so it never
 * has the trusted half's rights. Each domain therefore keeps its own side of
 * every call, under its own key, at the bottom of its lane:
 *
 *   0        struct hive_lane
 *   4 KiB    the mailbox, for messages to and from other domains
 *   then     the table of saves
 *
 * Trusted code takes all of that as hostile.
 */
#ifndef HIVE_PKU_LANES_H
#define HIVE_PKU_LANES_H

#include "runtime/core/saves.h"
#include "runtime/core/thread.h"

/* A party's key is its number. PKRU has two bits for each: the lower denies all
 * access. A domain has key 0 and its own, and the trusted half has every key.
 */
#define HIVE_HOST_RIGHTS 0x55555554

#define HIVE_MAILBOX 0x1000
#define HIVE_MAILBOX_SIZE 0x100000
#define HIVE_SAVES (HIVE_MAILBOX + HIVE_MAILBOX_SIZE)

/* A lane's claim is 0 while it is in use or shut. Otherwise it is eight times
 * the owner's thread pointer, plus what the lane is waiting for. Only the
 * lane's domain and trusted code can write it, and a gate takes it atomically.
 * So it tells the code after a wrpkru that the code before it really ran, once,
 * and in this thread. */
#define CLAIM_FREE 1      /* A call or a return. */
#define CLAIM_SENDING 2   /* The relay, to take its mail. */
#define CLAIM_RECEIVING 3 /* Its domain, to read mail from the relay. */
#define CLAIM_ASKING 4    /* The trusted half, to serve a request. */
#define CLAIM_ANSWERED 5  /* Its domain, to read the answer. */

/* Offsets for the gates. */
#define LANE_CLAIM 16
#define LANE_OWNER 24
#define LANE_TOP 32
#define LANE_DEPTH 40
#define LANE_FRAME 48
#define LANE_VARIABLES 56
#define LANE_HAS_AVX512 72
#define LANE_IS_ALERTED 73
#define LANE_KNOWN_OPEN 76
#define LANE_MAIL_DOOR 80
#define LANE_MAIL_PARTY 88
#define LANE_REQUEST 96
#define LANE_REQUEST_SP 120
#define LANE_DOORS 128
#define LANE_SAVES_USED 144
#define PAUSE_OUTER 0
#define PAUSE_DEPTH 8
#define PAUSE_FRAME 16
#define PAUSE_DATA_SP 24
#define PAUSE_DOOR 32
#define PAUSE_MESSAGE 40
#define PAUSE_CALLEE_DEPTH 48
#define PAUSE_REGISTERS 56

/* How far below its frame pointer the host's sp is when it enters a domain.
 * The word there is the door. */
#define GATE_FRAME_SIZE 48

#ifndef __ASSEMBLER__
/* A domain's call that has crossed a boundary and not returned. It is the top
 * of the control stack, and the next call into the domain starts below it.
 *
 * Calls are ordered by their depth, which is an address on the host's stack:
 * the host's sp for its own calls, and for a domain's a little less than that
 * domain's depth. A pause that is not above the current depth has been left by
 * longjmp, and is dropped. */
struct hive_pause {
  struct hive_pause *outer;
  uintptr_t depth, frame, data_sp; /* The lane's, to restore. */
  const struct hive_door *door;
  void *message;
  uintptr_t callee_depth;
  uintptr_t r15, r14, r13, r12, rbx, rbp, return_address;
};

struct hive_lane {
  uintptr_t data_sp, data_limit;
  uintptr_t claim, owner; /* `owner` is the claim, less what it waits for. */
  struct hive_pause *top;
  /* Of the running call: its depth, and the frame pointer of the gate that the
   * host last called. */
  uintptr_t depth, frame;
  struct hive_range variables; /* Covers the domain's static ones. */
  bool has_avx512, is_alerted;
  uint32_t known_open; /* A bit for each party whose lane is. */
  /* Mail is a call through a door, or the reply to one. Sent, `mail_party` is
   * who gets a reply; received, who made a call. Otherwise it is 0. */
  const struct hive_door *mail_door;
  uintptr_t mail_party;
  uintptr_t request[3], request_sp;
  uintptr_t doors, door_count;
  uintptr_t saves_used; /* bytes */
};

HIVE_CHECK_OFFSET(hive_lane, data_sp, HIVE_LANE_DATA_SP);
HIVE_CHECK_OFFSET(hive_lane, data_limit, HIVE_LANE_DATA_LIMIT);
HIVE_CHECK_OFFSET(hive_lane, claim, LANE_CLAIM);
HIVE_CHECK_OFFSET(hive_lane, owner, LANE_OWNER);
HIVE_CHECK_OFFSET(hive_lane, top, LANE_TOP);
HIVE_CHECK_OFFSET(hive_lane, depth, LANE_DEPTH);
HIVE_CHECK_OFFSET(hive_lane, frame, LANE_FRAME);
HIVE_CHECK_OFFSET(hive_lane, variables, LANE_VARIABLES);
HIVE_CHECK_OFFSET(hive_lane, has_avx512, LANE_HAS_AVX512);
HIVE_CHECK_OFFSET(hive_lane, is_alerted, LANE_IS_ALERTED);
HIVE_CHECK_OFFSET(hive_lane, known_open, LANE_KNOWN_OPEN);
HIVE_CHECK_OFFSET(hive_lane, mail_door, LANE_MAIL_DOOR);
HIVE_CHECK_OFFSET(hive_lane, mail_party, LANE_MAIL_PARTY);
HIVE_CHECK_OFFSET(hive_lane, request, LANE_REQUEST);
HIVE_CHECK_OFFSET(hive_lane, request_sp, LANE_REQUEST_SP);
HIVE_CHECK_OFFSET(hive_lane, doors, LANE_DOORS);
HIVE_CHECK_OFFSET(hive_lane, saves_used, LANE_SAVES_USED);
HIVE_CHECK_OFFSET(hive_pause, outer, PAUSE_OUTER);
HIVE_CHECK_OFFSET(hive_pause, depth, PAUSE_DEPTH);
HIVE_CHECK_OFFSET(hive_pause, frame, PAUSE_FRAME);
HIVE_CHECK_OFFSET(hive_pause, data_sp, PAUSE_DATA_SP);
HIVE_CHECK_OFFSET(hive_pause, door, PAUSE_DOOR);
HIVE_CHECK_OFFSET(hive_pause, message, PAUSE_MESSAGE);
HIVE_CHECK_OFFSET(hive_pause, callee_depth, PAUSE_CALLEE_DEPTH);
HIVE_CHECK_OFFSET(hive_pause, r15, PAUSE_REGISTERS);
_Static_assert(sizeof(struct hive_pause) % 16 == 0, "it aligns the stack");

static inline struct hive_lane *hive_lane(const struct hive_thread *thread,
                                          unsigned party) {
  return (struct hive_lane *)hive_lane_start(thread, party);
}
#endif

#endif
