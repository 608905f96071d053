/* A thread's *post* in a family: its calls that have entered instances.
 *
 * The gates know only domains, so they take a call as far as the *lobby*, which
 * has the domain's rights and no instance's. The lane of such a domain has:
 *
 *   MiB
 *   16-17   the post
 *   20-30   the instances' data stacks
 *   30-32   the lobby's, for the gates' messages, and then the context
 *
 * Each call has a part of the stack to itself, below the last. That is labelled
 * as it grows, and wiped when the call ends.
 */
#ifndef HIVE_POST_H
#define HIVE_POST_H

#include "runtime/core/thread.h"

#define HIVE_POST_SIZE 0x100000
/* At the end of a page it would share the cache's sets with the other stacks.
 */
#define HIVE_INSTANCE_STACK_TOP 0x1df0600
#define HIVE_LOBBY_FLOOR 0x1e00000
#define HIVE_LOBBY_TOP (HIVE_DATA_TOP - 0x100)

#define POST_TAG 40

#ifndef __ASSEMBLER__
#include "family.h"

#include <signal.h>

/* Addresses on either stack are offsets in the lane. */
struct hive_call {
  uint32_t instance;   /* An index, or 0 once the call has ended. */
  uint32_t lobby;      /* The lobby's pointer. Later calls have lower ones. */
  uint32_t ready, top; /* Its part of the stack. */
  uint32_t life;       /* The instance's. If that changes, the call is dead. */
  /* While it is paused: */
  uint32_t sites;
  uintptr_t data_sp, message;
  /* In a sandbox: the host's next struct __hive_output, or 0. */
  uintptr_t outputs;
};

struct hive_post {
  /* Of the running call. Compiled code reads these on x86-64. On AArch64 the
   * first is x28 and the last x18, in the lobby too. */
  uintptr_t data_sp, data_limit, shift, label, labels, tag;

  uint32_t depth, mapped;
  uint32_t running; /* The innermost call's instance, unless that is paused. */
  uint32_t lowest;  /* No stack has been labelled below this. */
  /* A signal that arrives during a change of instance waits for its end. */
  bool is_switching, has_deferred;
  uint8_t flags;              /* The domain's. */
  bool is_dirty;              /* `own` has been used since it was renewed. */
  uint32_t interrupted_label; /* Of a call that is paused for a handler. */
  uint64_t own; /* The instance to enter, unless the selected one is. */
  uint64_t signal_mask;
  uint64_t thread, hits, misses;
  long kernel_id;
  siginfo_t deferred;
  struct hive_call calls[];
};

HIVE_CHECK_OFFSET(hive_post, data_sp, HIVE_LANE_DATA_SP);
HIVE_CHECK_OFFSET(hive_post, data_limit, HIVE_LANE_DATA_LIMIT);
HIVE_CHECK_OFFSET(hive_post, shift, HIVE_POST_SHIFT);
HIVE_CHECK_OFFSET(hive_post, label, HIVE_POST_LABEL);
HIVE_CHECK_OFFSET(hive_post, labels, HIVE_POST_LABELS);
HIVE_CHECK_OFFSET(hive_post, tag, POST_TAG);

#define HIVE_MAX_CALLS 16384
_Static_assert(sizeof(struct hive_post) +
                       HIVE_MAX_CALLS * sizeof(struct hive_call) <=
                   HIVE_POST_SIZE,
               "the calls do not fit");

static inline struct hive_post *hive_post(const struct hive_thread *thread,
                                          unsigned party) {
  return (void *)hive_labelled(hive_lane_start(thread, party) + HIVE_LANE_POST,
                               hive_keeper_of(party));
}

static inline bool hive_has_post(const struct hive_thread *thread,
                                 unsigned party) {
  return __atomic_load_n(&thread->open_posts, __ATOMIC_ACQUIRE) >> party & 1;
}

static inline unsigned hive_post_party(const struct hive_post *post) {
  return hive_lane_party((uintptr_t)post);
}

static inline uintptr_t hive_in_lane(const struct hive_post *post,
                                     uint32_t offset) {
  return hive_unlabelled((uintptr_t)post) - HIVE_LANE_POST + offset;
}

static inline struct hive_call *hive_innermost_call(struct hive_post *post) {
  return &post->calls[(post->depth - 1) % HIVE_MAX_CALLS];
}

/* Whatever the record says, this is within the instances' stacks. */
static inline struct hive_range hive_call_stack(const struct hive_post *post,
                                                const struct hive_call *call) {
  uint32_t ready = call->ready & -HIVE_CHUNK, top = call->top & -HIVE_CHUNK;
  if (ready < HIVE_DATA_FLOOR || ready > top || top > HIVE_INSTANCE_STACK_TOP)
    __builtin_trap();
  return (struct hive_range){hive_in_lane(post, ready),
                             hive_in_lane(post, top)};
}

/* Where the gates' messages start and end. */
static inline struct hive_range hive_gate_stack(uintptr_t lane) {
  if (hive_has_instances(hive_lane_party(lane)))
    return (struct hive_range){lane + HIVE_LOBBY_FLOOR, lane + HIVE_LOBBY_TOP};
  return (struct hive_range){lane + HIVE_DATA_FLOOR,
                             lane + HIVE_DATA_TOP - HIVE_CONTEXT_SIZE};
}
#endif

#endif
