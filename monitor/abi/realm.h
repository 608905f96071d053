/* The machine that code in a Realm sees. C and assembly include this file.
 *
 * A Realm is one process's domains and the runtime's trusted half. It runs at
 * Realm EL0, at the process's own addresses, with 4 KiB pages and synchronous
 * tag checks. The monitor promises it the following, whatever the kernel does.
 *
 * Threads. TPIDR_EL0 is a thread's name: an untagged 48-bit address, which no
 * other thread of the Realm has. A thread is idle, running or stopped. Only an
 * idle one starts at an entry, and a stopped one goes on exactly where it was.
 * TPIDRRO_EL0 is 1 more than the number of the thread's GPT; Linux keeps it 0.
 *
 * Entries. Each starts with the caller's arguments in x0 to x4, and every other
 * register zero. HIVE_ENTRY_START runs first and once. Until it has left, no
 * other entry is admitted and no page is shared.
 *
 * Memory. A page of the image stays as it was measured, until the Realm itself
 * changes it. Every other address starts as HIVE_PAGE_SHARED.
 */
#ifndef HIVE_MONITOR_ABI_REALM_H
#define HIVE_MONITOR_ABI_REALM_H

#define HIVE_REALM_PAGE 4096

#define HIVE_ENTRY_START 0
/* The only entry for a stopped thread, and for no other. The thread has to have
 * faulted, other than on a private page that is yet to be supplied, or else to
 * have been interrupted outside the trusted code. The monitor holds its context
 * for HIVE_SVC_TAKE, and passes its sp in x5. */
#define HIVE_ENTRY_SIGNAL 1
#define HIVE_ENTRIES 8

#define HIVE_ENTRY_ARGUMENTS 5
#define HIVE_EXIT_VALUES 7

/* Calls are `svc #N`, and count only from the trusted code. They return 0 or a
 * negated errno in x0, may change x1, and keep every other register.
 *
 *   SYSTEM   The kernel sees x8 and x0 to x5. Its reply is x0, unchecked.
 *   LEAVE    The thread becomes idle. The kernel sees x0 to x6.
 *   ABORT    No thread of the Realm starts or resumes again.
 *   SET      (address, size, state) Discards what was at those pages. -ENOMEM
 *            if the kernel withholds a table, which may leave it half done.
 *   SWITCH   (GPT) The thread keeps that GPT, also while it is idle. It is made
 *            if it is new, so this can give -ENOMEM too. Threads start in 0.
 *   MOVE     (address, size, GPT) Makes writable private pages GROUPED in that
 *            GPT, supplied or not, with contents and tags. -ENOMEM as SET.
 *   TAKE     (struct hive_realm_context *) Hands over the held context, once.
 *   RESTORE  (struct hive_realm_context *) Goes on with that one. Of `pstate`
 *            only the flags and DIT count.
 *
 * A context has to lie within one writable private page that is common.
 */
#define HIVE_SVC_SYSTEM 0
#define HIVE_SVC_LEAVE 1
#define HIVE_SVC_ABORT 2
#define HIVE_SVC_SET 3
#define HIVE_SVC_SWITCH 4
#define HIVE_SVC_TAKE 5
#define HIVE_SVC_RESTORE 6
#define HIVE_SVC_MOVE 7

/* A page's state is one of these, plus a tag and a GPT where they apply. A
 * private page is supplied on first use: zeroed, tagged, and not executable.
 *
 *   SHARED   The kernel may map the process's page: untagged, not executable.
 *   CLOSED   Nothing may be mapped.
 *   COMMON   Private, and in every GPT of the Realm, as the image is.
 *   GROUPED  Private, and in one GPT, which has to exist.
 */
#define HIVE_PAGE_SHARED 0
#define HIVE_PAGE_CLOSED 1
#define HIVE_PAGE_COMMON 2
#define HIVE_PAGE_GROUPED 3
#define HIVE_PAGE_TAG_SHIFT 4
#define HIVE_PAGE_GPT_SHIFT 8
#define HIVE_PAGE_GPT_BITS 20

#ifndef __ASSEMBLER__
#ifdef __KERNEL__
#include <linux/types.h>
#else
#include <stdint.h>
#endif

struct hive_realm_context {
  uint64_t x[31], sp, pc, pstate;
  uint64_t syndrome, fault_address; /* ESR and FAR; 0 after an interrupt. */
  uint64_t v[32][2];
  uint64_t fpsr, fpcr;
} __attribute__((aligned(16)));
#endif

#endif
