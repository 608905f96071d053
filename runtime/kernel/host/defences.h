/* The host half's part in the defences. */
#ifndef HIVE_KERNEL_DEFENCES_H
#define HIVE_KERNEL_DEFENCES_H

#include "runtime/kernel/kernel.h"

#include <link.h>
#include <signal.h>
#include <ucontext.h>

/* start.c. Before the domains exist, and once the tables are read-only. */
void __hive_prepare_defences(size_t page_size);
void __hive_raise_defences(size_t page_size);

/* layout.c */
struct hive_layout __hive_find_layout(size_t page_size);
void __hive_seal_constants(size_t page_size);

/* The rest is in ARCH.c. */

/* Whether this is an emulator that runs programs with no kernel of their own.
 */
bool __hive_is_emulated(void);

/* The parts of a signal's context through which the kernel would grant rights.
 */
struct hive_context_rights {
  stack_t stack; /* It would write the next frame there, with any rights. */
#ifdef __x86_64__
  char *area; /* NULL if the context is blank. */
  uint32_t keys, description[12];
#else
  uint64_t state, masks[4];
#endif
};
void __hive_note_rights(struct hive_context_rights *rights,
                        const ucontext_t *context);
void __hive_restore_rights(const struct hive_context_rights *rights,
                           ucontext_t *context);

/* Under a strict filter. The first stops the program if a library could change
 * keys. The second returns whether the signal was the filter's wish for a scan.
 */
void __hive_scan_libraries(void);
bool __hive_scan_new_code(const siginfo_t *info, ucontext_t *context);

/* The signals that the runtime needs, beside those for faults. */
static inline uint64_t hive_filter_signals(void) {
  return (uint64_t)__hive_defences.is_strict << (SIGSYS - 1);
}

#endif
