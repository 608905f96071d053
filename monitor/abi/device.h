/* /dev/hive, as a process sees it. C and assembly include this file.
 *
 * An open file holds one Realm, which belongs to the address space that created
 * it and ends with that, or with the file. Any other gets ECHILD.
 */
#ifndef HIVE_MONITOR_ABI_DEVICE_H
#define HIVE_MONITOR_ABI_DEVICE_H

#include "realm.h"

#define HIVE_DEVICE "/dev/hive"
#define HIVE_DEVICE_VERSION 1

/* Takes a struct hive_realm_image, and copies, measures and seals it. ENOEXEC
 * means a forbidden instruction, and EPROTO another version. */
#define HIVE_IOCTL_CREATE 0x48b0

/* Runs the calling thread in the Realm, under the name in its TPIDR_EL0. The
 * driver sees to interrupts, page faults and tables before it returns.
 *
 * The Realm writes to the caller's stack, and a signal must find every state
 * whole. So everything travels in registers, and the others are kept:
 *
 *   in    x2 an entry, with its arguments in x3 to x7; or else
 *            HIVE_RUN_REPLY, with a system call's result in x3 and the signal
 *            mask to go on with in x9; or HIVE_RUN_CONTINUE
 *   out   x0 a negated errno, or one of these:
 *
 *   LEFT     x1 to x7 are the Realm's x0 to x6. The last also becomes sp,
 *            unless it is 0.
 *   SYSTEM   x1 to x6 are a system call's arguments, and x7 its number.
 *   FAULT    It wants HIVE_ENTRY_SIGNAL. If a shared page could not be had, x1
 *            is the signal that this means and x2 its si_code; otherwise 0.
 *
 * The last two block every signal, and put the mask from before in x9.
 *
 * A signal waits until HIVE_ENTRY_SIGNAL would be admitted, unless it is fatal.
 * The call is then restarted with x2 = HIVE_RUN_CONTINUE, by which a handler
 * knows that the thread is stopped. A Realm that has aborted gives EIO.
 */
#define HIVE_IOCTL_RUN 0x48b1
#define HIVE_RUN_REPLY 0x100
#define HIVE_RUN_CONTINUE 0x101
#define HIVE_RUN_LEFT 1
#define HIVE_RUN_SYSTEM 2
#define HIVE_RUN_FAULT 3

/* Fills in a struct hive_realm_usage. */
#define HIVE_IOCTL_USAGE 0x48b2

/* Only VARIABLES are writable, and only they have tags, which start as 0. CODE
 * is scanned. TRUSTED code is not; there is one such segment, with every entry.
 */
#define HIVE_SEGMENT_CONSTANTS 0
#define HIVE_SEGMENT_VARIABLES 1
#define HIVE_SEGMENT_CODE 2
#define HIVE_SEGMENT_TRUSTED 3
#define HIVE_MAX_SEGMENTS 48

#ifndef __ASSEMBLER__
struct hive_realm_segment {
  uint64_t start, end, kind; /* Whole pages, which the process can read. */
};

struct hive_realm_image {
  uint32_t version, segment_count;
  uint64_t entries[HIVE_ENTRIES]; /* 0 if there is none. */
  struct hive_realm_segment segments[HIVE_MAX_SEGMENTS];
  uint8_t measurement[32]; /* Out: SHA-256 of all the above, and the pages. */
};

struct hive_realm_usage {
  uint64_t private_pages, table_pages, gpts, gpt_bytes;
  uint64_t gpt_switches; /* HIVE_SVC_SWITCH calls so far. */
};
#endif

#endif
