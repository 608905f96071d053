/* Reading and copying signal frames. Each folder of arch/ implements this. */
#ifndef HIVE_CONTEXT_H
#define HIVE_CONTEXT_H

#include "thread.h"
#include "unwind.h"

/* Learns what the rest needs to know, at start-up. */
void hive_survey_machine(struct hive_machine *machine);

struct hive_frame hive_interrupted_frame(const struct hive_signal_frame *frame);

/* Of a SIGSEGV: whether the memory exists but is another party's, and whether
 * the access was a write. */
bool hive_is_label_fault(const struct hive_signal_frame *frame);
bool hive_is_write_fault(const struct hive_signal_frame *frame);

/* Of a SIGTRAP: the reason of a hive_trap, or HIVE_TRAP_COUNT and above if it
 * was something else. */
unsigned hive_trap_reason(const struct hive_signal_frame *frame,
                          uintptr_t *subject);

/* Turns a trap that stands for another signal into that signal. */
void hive_translate_trap(struct hive_signal_frame *frame);

/* Of a sandbox's fault at `address`: where its code had meant to write. */
uintptr_t hive_intended_address(const struct hive_signal_frame *frame,
                                uintptr_t address);

/* Takes up the interrupted code's rounding and exception modes. */
void hive_restore_fp_modes(const struct hive_signal_frame *frame);

/* Whether a return address in a domain's code is a gate's. */
bool hive_returns_to_gate(uintptr_t address);

/* Has the interrupted code go on with another label. */
void hive_change_label(struct hive_signal_frame *frame, unsigned from,
                       unsigned to);

/* A frame, and `size` zeroed bytes for its copy. */
struct hive_frame_copy {
  const struct hive_signal_frame *from;
  struct hive_signal_frame *to;
  size_t size;
};

/* Copies a part of the frame, if it is one, to its place in the copy. */
void hive_copy_part(const struct hive_frame_copy *copy, const void *part,
                    size_t size);

/* Copies the registers, and not the gaps that the kernel left between them:
 * those may hold an earlier frame of a domain's. */
void hive_copy_registers(const struct hive_frame_copy *copy);

/* Makes zeroed memory a context that a handler can read. */
void hive_finish_blank_frame(struct hive_signal_frame *frame);

#endif
