/* Steps through frames by their CFI: domains need keep no frame pointer. Each
 * half of the runtime uses this for its own frames. It calls no libc. */
#ifndef HIVE_UNWIND_H
#define HIVE_UNWIND_H

#include "abi.h"

#include <errno.h>
#include <sys/syscall.h>

struct hive_frame {
  uintptr_t pc, sp, fp, lr;
  bool is_return; /* pc follows a call, so the rules are those of pc - 1. */
};

/* Reads a word of stack. Returns false if `address` may not be read. */
typedef bool hive_stack_reader(uintptr_t address, uintptr_t *word);

/* Turns `frame` into its caller's, using the .eh_frame_hdr at `tables`. Returns
 * false at the outermost frame, or where there is no CFI. */
bool hive_unwind_step(struct hive_frame *frame, struct hive_range tables,
                      hive_stack_reader *read);

/* The same, but an innermost frame without CFI is taken for a leaf, as
 * assembly routines mostly are. */
bool hive_unwind_or_guess(struct hive_frame *frame, struct hive_range tables,
                          hive_stack_reader *read);

/* Reads a word that may not be mapped, by having the kernel try first: this
 * call reads its argument before it finds the operation to be invalid. */
static inline bool hive_try_read(uintptr_t address, uintptr_t *word) {
  if (!address || address % sizeof *word ||
      hive_syscall(SYS_rt_sigprocmask, -1UL, address, 0, sizeof *word, 0) ==
          -EFAULT)
    return false;
  *word = *(const uintptr_t *)address;
  return true;
}

#endif
