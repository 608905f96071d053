/* Keeps the program from asking the kernel for what the processor refuses it.
 * docs/security.md has the reasons, and what remains open.
 *
 * The host has no heap in the arena, and these take the first sixteenth of its
 * place:
 *
 *   HIVE_HATCH_SIGN   a read-only page that says where the hatch is
 *   HIVE_PASSWORD     a trusted page
 *   HIVE_HATCHES      the hatch, on a page that is chosen at random
 *   HIVE_NEW_CODE     code that is being scanned
 */
#ifndef HIVE_KERNEL_KERNEL_H
#define HIVE_KERNEL_KERNEL_H

#include "runtime/core/abi.h"

#define HIVE_HATCH_SIGN HIVE_ARENA
#define HIVE_PASSWORD (HIVE_ARENA + 0x10000)
#define HIVE_PLACE_BITS (HIVE_HEAP_BITS - 6)
#define HIVE_HATCHES (HIVE_ARENA + (1UL << HIVE_PLACE_BITS))
#define HIVE_NEW_CODE (HIVE_ARENA + (2UL << HIVE_PLACE_BITS))

#define HIVE_REQUEST_DEFEND 24     /* (struct hive_layout *), once */
#define HIVE_REQUEST_ADMIT_CODE 25 /* (address, size) */

/* In si_errno of the SIGSYS with which the filter asks for a scan. */
#define HIVE_SCAN_WANTED 0x4876

struct hive_defences {
  bool is_on; /* Those that need no filter. */
  bool has_filter;
  bool is_strict;
};

/* The link step makes this a name for one of the constants in levels.c. */
extern const struct hive_defences __hive_defences
    __attribute__((visibility("hidden")));

/* What the host half finds out at start-up, when it is still to be believed. */
struct hive_layout {
  /* Code, constants and tables; and everything from there to the last private
   * variable, but for the host's own. */
  struct hive_range constants, variables;
  /* The code whose system calls are this program's, and not those of one that
   * it has executed. */
  struct hive_range program, libraries;
};

/* hatch.c. The first runs with the host's rights, before any other of these. */
long hive_open_hatch(size_t page_size);
/* A system call that the filter lets through, whatever memory it names. Only a
 * request may make one. An mmap must be anonymous. */
long hive_trusted_syscall(long number, uintptr_t a, uintptr_t b, uintptr_t c,
                          uintptr_t d, uintptr_t e);
long hive_defend(const struct hive_layout *layout);

/* filter.c */
long hive_install_filter(const struct hive_layout *layout, uint64_t password);

/* ARCH/code.c. Makes readable pages of the host's executable, if they pass. */
long hive_admit_code(uintptr_t address, size_t size);
/* On x86-64: the first instruction that could change keys, or NULL. */
const uint8_t *hive_find_forbidden(const uint8_t *start, const uint8_t *end);

#endif
