/* Steps through AArch64 frames by their CFI: domains keep no frame pointer. */
#ifndef HIVE_UNWIND_H
#define HIVE_UNWIND_H

#include <stdbool.h>
#include <stdint.h>

struct hive_frame {
  uintptr_t pc, sp, fp, lr;
  bool is_return; /* pc follows a call, so the rules are those of pc - 1. */
};

/* Reads a word of stack. Returns false if `address` may not be read. */
typedef bool hive_stack_reader(uintptr_t address, uintptr_t *word);

/* Turns `frame` into its caller's, using __hive_image.unwind. Returns false at
 * the outermost frame, or where there is no CFI. Calls no libc function. */
bool hive_unwind_step(struct hive_frame *frame, hive_stack_reader *read);

#endif
