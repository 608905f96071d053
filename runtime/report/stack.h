/* Prints addresses as the names that the programmer gave them. */
#ifndef HIVE_REPORT_STACK_H
#define HIVE_REPORT_STACK_H

#include "../core/report.h"

/* "the host", "the runtime" or "domain NAME". */
void __hive_print_party(unsigned party);

/* A symbol, without the domain that the compiler added to it. */
void __hive_print_name(const char *name);

/* The runtime, or the stub "f.out.N" that carries a call out to f. */
bool __hive_is_plumbing(const char *name);

/* Whether a source line is in an inline function of the system's headers. */
bool __hive_is_system_place(const char *place);

void __hive_print_stack(const struct hive_fault *fault);

/* After the stack: " FILE:LINE:COLUMN in FUNCTION", as far as they are known,
 * for the frame that is most likely to hold the bug. */
void __hive_print_culprit(void);

#endif
