/* The host half's part in recovery. */
#ifndef HIVE_HOST_RECOVERY_H
#define HIVE_HOST_RECOVERY_H

#include "runtime/core/recovery/abi.h"
#include "runtime/host/host.h"

/* These files define what that option, which the linters pass, leaves out. */
#undef HIVE_DISABLE
#include "runtime/include/hive/recovery.h"

/* How the thread's last call of an entry with HIVE_ON_FAULT has ended. */
extern _Thread_local struct hive_outcome {
  bool is_news; /* Its front has yet to hear of the fault. */
  bool has_fault;
  int kind;
  struct hive_fault_info fault;
} __hive_outcome;

/* What a signal handler must leave as it found it. */
struct hive_interrupted {
  struct hive_outcome outcome;
  struct __hive_output *outputs;
  uint64_t caller;
};
void __hive_set_recovery_aside(struct hive_interrupted *saved);
void __hive_take_recovery_up(const struct hive_interrupted *saved);

/* rewind.c */
void __hive_watch_recovery(void);
/* Discards the instance of a sandbox that the thread has just left. Returns it,
 * or a negative number. */
long __hive_discard_sandbox(unsigned party);

/* streams.c: unlocks what the calls below `entry` have locked. */
void __hive_drop_stream_locks(uintptr_t entry);

/* faults.c. The first sets the outcome; the second tells the program. */
void __hive_note_fault(const struct hive_rewind *rewind);
void __hive_announce_fault(void);

/* holdings.c. The last is for an instance that has been destroyed. */
bool __hive_has_holdings(void);
void __hive_forget_holdings(uint64_t owner);

/* Each libc's cleanup.c: forgets the handlers of the calls below `entry`. */
void __hive_drop_cleanups(uintptr_t entry);

#endif
