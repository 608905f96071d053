/* The trusted half's functions for recovery. */
#ifndef HIVE_CORE_RECOVERY_H
#define HIVE_CORE_RECOVERY_H

#include "abi.h"
#include "runtime/core/instances/instances.h"

/* How a thread's record stands with the ordinary domains that were discarded.
 * Sets have a bit for each party. */
struct hive_standing {
  long kernel_id, process;
  unsigned alerted; /* The gates call hive_arrive before its code runs. */
  unsigned quiet;   /* The reset need not wait for this record. */
  unsigned doomed;  /* The context that is set aside for a handler is dead. */
  /* In an alerted lane, the calls whose control stack is above this are dead.
   * 0 means all of them. */
  uint32_t dead_above[HIVE_MAX_DOMAINS + 1];
  /* And its calls are from these lives, or ones between. */
  uint32_t first_life[HIVE_MAX_DOMAINS + 1], last_life[HIVE_MAX_DOMAINS + 1];
};
_Static_assert(HIVE_THREAD_STANDING + sizeof(struct hive_standing) <= 0x1000,
               "it is in the record's page");

static inline struct hive_standing *
hive_standing(const struct hive_thread *thread) {
  return (struct hive_standing *)((uintptr_t)thread + HIVE_THREAD_STANDING);
}

/* One rewind, as the signal path asks for it. */
struct hive_unwinding {
  struct hive_thread *thread;
  uintptr_t sp;
  unsigned parties; /* Those that have a call to end. */
  struct hive_rewind rewind;
};

/* These run as requests. */

/* requests.c */
long hive_serve_recovery(long request, uintptr_t a, uintptr_t b,
                         unsigned caller);
long hive_finish_reset(uint64_t victim);

/* lives.c. The first is the last step before any reset, and returns 0 or as
 * HIVE_REQUEST_FINISH_RESET does. The rest are for ordinary domains. */
long hive_await_kernel(uint64_t victim);
void hive_note_thread(struct hive_thread *thread);
void hive_join_life(struct hive_thread *thread, unsigned party);
bool hive_is_dead_frame(const struct hive_thread *thread, unsigned party,
                        uintptr_t sp);
void hive_discard_domain(unsigned party);
long hive_finish_domain_reset(unsigned party);
bool hive_lingers_in_domain(unsigned party, uint32_t life);
long hive_stop(struct hive_thread *thread, uintptr_t sp);
long hive_admit(struct hive_thread *thread, uintptr_t sp, bool is_return);

/* reset.c: their memory. */
long hive_save_initial_values(unsigned party);
void hive_note_heap(unsigned party, uintptr_t address, size_t size);
void hive_reset_domain(unsigned party);

/* unwind.c */
long hive_unwind_calls(struct hive_unwinding *unwinding);

/* rewind.c, for a signal. The first returns if the fault is not to be handled.
 * The second lets the interrupted code go on, unless its call is dead. */
void hive_try_rewind(const struct hive_fault *fault,
                     struct hive_signal_frame *frame,
                     struct hive_thread *thread);
void hive_continue_call(struct hive_signal_frame *frame,
                        struct hive_thread *thread);

/* arrive.c. A gate calls it on the stack of an alerted lane. */
void hive_arrive(uintptr_t sp, bool is_return);

#endif
