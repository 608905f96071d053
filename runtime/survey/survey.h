/* A survey lists each violation, and then lets it through.
 *
 * The faulting instruction is *stepped*: it runs once with the check off and
 * signals blocked, and then traps, so that the next one is checked again. A
 * private function that the host called is called again, through a gate.
 *
 * admit.c and the monitors' folders join the trusted half; host/ and the
 * monitors' call.S join the host half.
 */
#ifndef HIVE_SURVEY_H
#define HIVE_SURVEY_H

#include "runtime/core/abi.h"

/* A private function's type is unknown, so its message has every register that
 * can hold an argument or a result, and this much of the caller's stack. */
#define HIVE_SURVEY_STACK_ARGUMENTS 256

#ifndef __ASSEMBLER__
struct hive_fault;
struct hive_signal_frame;

/* From each monitor's folder. */

/* Makes the frame run one instruction with access to `owner`'s memory. */
bool hive_begin_step(struct hive_signal_frame *frame, unsigned owner);
/* Undoes that at the next signal. Returns true if the step caused it. */
bool hive_end_step(struct hive_signal_frame *frame);

/* Turns the trap of a private function's guard into a call through `door`. */
void hive_redirect_call(struct hive_signal_frame *frame,
                        const struct hive_door *door);
/* Returns true if the signal only means that such a call has returned. */
bool hive_catch_return(struct hive_signal_frame *frame);
/* The door's thunk and sizes. */
extern const struct hive_door hive_private_door;

/* Calls host code on another stack, with the rights that the caller has. */
void hive_call_host(const void *argument, void (*function)(const void *),
                    void *sp);

/* From host/. */

/* Counts a struct hive_fault, and prints it if it is new. */
void __hive_survey_record(const void *fault);
#endif

#endif
