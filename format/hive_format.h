/* Everything that Hive stores in an object file or a linked program.
 *
 * The passes write these formats; the link step, the scanner and the runtime
 * read them. C, C++ and assembly all include this file. A change that an
 * earlier reader would misread needs a new HIVE_FORMAT_VERSION.
 */
#ifndef HIVE_FORMAT_H
#define HIVE_FORMAT_H

#define HIVE_FORMAT_VERSION 1

/*--- Names ---------------------------------------------------------------*/

/* A domain's name D is a C identifier or a positive decimal number.
 *
 *   f.hive.D        What a call to f reaches from domain D: f's body, D's
 *                   private libc, or (a weak definition) a call out.
 *   f.hive-door     The door of the entry f.
 *   .text.hive.D.*  D's code. Its variables are in .data and .bss likewise.
 */
#define HIVE_DOMAIN_INFIX ".hive."
#define HIVE_DOOR_SUFFIX ".hive-door"

/* The private libc is compiled once, for this domain. The link step renames a
 * copy of it for each real one. */
#define HIVE_TEMPLATE_DOMAIN "__template"

/* An absolute symbol, __hive_party.hive.D, that the link step defines as D's
 * party number. The host is party 0, and domains count from 1. */
#define HIVE_PARTY_SYMBOL "__hive_party"
#define HIVE_HOST_PARTY 0
#define HIVE_MAX_DOMAINS 14

/* The link step defines these two, with ".hive.D", around D's code. On AArch64
 * that code is alone in an aligned window of HIVE_WINDOW_BITS address bits,
 * which starts with the section .text.hive.D.0start. */
#define HIVE_WINDOW_SYMBOL "__hive_window"
#define HIVE_WINDOW_END_SYMBOL "__hive_window_end"
#define HIVE_WINDOW_BITS 23

/* Each of D's sections has the program's own part, then the private libc's, and
 * then padding. The link step defines __hive_libc_KIND.hive.D and
 * __hive_libc_KIND_end.hive.D, where KIND is text, data or bss. */
#define HIVE_LIBC_SYMBOL_PREFIX "__hive_libc_"

/* A domain's flags. With any of them it is laid out, compiled and run as one
 * with instances, even if the program never sees one. */
#define HIVE_DOMAIN_INSTANCES 1 /* HIVE_INSTANCES */
#define HIVE_DOMAIN_SANDBOX 2   /* HIVE_SANDBOX */
#define HIVE_DOMAIN_TRANSIENT 4 /* HIVE_TRANSIENT */
#define HIVE_DOMAIN_FLAGS 7

/* These ask for a report, with N = HIVE_TRAP_BASE + reason:
 *
 *   AArch64   brk #N
 *   x86-64    int3; nopl N(%rax)
 */
#define HIVE_TRAP_BASE 0x4800
#define HIVE_TRAP_PRIVATE_CALL 0   /* A PRI_FUN was called from outside. */
#define HIVE_TRAP_SMASHED_STACK 10 /* A data frame's canary has changed. */
#define HIVE_TRAP_DIVISION 17      /* By zero, which AArch64 lets pass. */
#define HIVE_TRAP_BAD_TARGET 22    /* Of a call or goto through a pointer. */

/* What a thread has in a domain lies in a lane, an aligned block of this many
 * address bits. x28 (AArch64) and rsp (x86-64) always point into it. */
#define HIVE_LANE_BITS 25

/* On AArch64, x28 is the data stack's pointer, and the lane's last word holds
 * the lowest address that is ready for use. x86-64 has both at these offsets.
 */
#define HIVE_LANE_DATA_SP 0
#define HIVE_LANE_DATA_LIMIT 8

/* D's thread-local variables are defined as ordinary ones, in sections named
 * .data.hive.D.0tls.*, which the link step puts together from the 4 KiB-aligned
 * symbol __hive_thread_locals.hive.D. Each lane has a copy at this offset. */
#define HIVE_THREAD_LOCALS_INFIX ".0tls"
#define HIVE_THREAD_LOCALS_SYMBOL "__hive_thread_locals"
#define HIVE_LANE_THREAD_LOCALS 0x1000000
#define HIVE_MAX_THREAD_LOCALS 0x300000 /* bytes */

/* The bytes of its data frame that a function sets aside for each setjmp. */
#define HIVE_SITE_SIZE 256

/*--- Calls through pointers ----------------------------------------------*/

/* A pointer may call a function that has the *mark* of the call's type in the
 * word before it. That word has 64 bits on x86-64. On AArch64 it is the
 * instruction "adr xzr, hash". Either way it ends in these five bits. */
#define HIVE_MARK_BITS 0x1f
/* These bits say which integer or pointer the function returns, and are 0 for
 * none. A call that expects no result does not compare them. */
#define HIVE_MARK_RESULT 0x700

/* If only another file could take the address of f, its mark lacks them, and
 * has this weak symbol added instead. A file that does take it defines the
 * symbol, as HIVE_MARK_BITS, and the link step does so for a file that cannot.
 */
#define HIVE_TAKEN_PREFIX "__hive_taken."

/* Assembly and shared libraries have no marks, so a file also lists each
 * outside function whose address it takes: for domains as a route, and for the
 * host as a struct hive_target. This section has a 32-bit offset to each of
 * those. */
#define HIVE_TARGET_SECTION "hive_targets"
#define HIVE_ANY_MARK 0 /* The function was declared with no prototype. */

/*--- Domains with instances ----------------------------------------------*/

/* Such a domain has no .bss, and its .data is only a template: a variable lies
 * at its address there plus the running instance's *shift*. The initial values
 * that are addresses are listed in sections named .data.hive.D.0pointers.
 * The variables lie between __hive_variables.hive.D and the end of the private
 * libc's data. */
#define HIVE_POINTERS_INFIX ".0pointers"
#define HIVE_VARIABLES_SYMBOL "__hive_variables"

/* A constant in .data.hive.D.0undecided.* is one of the variables only if one
 * of its targets is. A second record of the unit's, which lists nothing else,
 * has
 *
 *   "constants": [{"section": "...", "targets": ["a name or a section"]}]
 */
#define HIVE_UNDECIDED_INFIX ".0undecided"

/* On AArch64 the shift is this word of the lane. */
#define HIVE_LANE_SHIFT ((1 << HIVE_LANE_BITS) - 40)

/* On x86-64 it is one of these, which no guarded access reaches. The first two
 * stand in for HIVE_LANE_DATA_SP and HIVE_LANE_DATA_LIMIT. */
#define HIVE_LANE_POST 0x1000000
#define HIVE_POST_SHIFT 16
#define HIVE_POST_LABEL 24
#define HIVE_POST_LABELS 32

/* The guard of an access at p, of at most 1 << HIVE_CHUNK_BITS bytes:
 *
 *   if (p >> HIVE_ARENA_BITS == HIVE_ARENA >> HIVE_ARENA_BITS &&
 *       ((uint32_t *)labels)[p >> HIVE_CHUNK_BITS] != label)
 *     __hive_refuse(p);     returns if p is public; keeps every register
 *
 * A sandbox writes only in the arena. Its stores call that outside it too.
 */
#define HIVE_ARENA 0x200000000000
#define HIVE_ARENA_BITS 44
#define HIVE_CHUNK_BITS 8

/* Generated code calls __hive_request with these. `sizes` is a door's two.
 *
 *   ENTER   (message, sizes) -> the message's copy in the selected instance
 *   LEAVE   (message, sizes)
 *   GROW    (address) to which the data stack is to reach; x86-64 only
 */
#define HIVE_SWITCH_ENTER 64
#define HIVE_SWITCH_LEAVE 65
#define HIVE_SWITCH_GROW 66

/*--- Objects -------------------------------------------------------------*/

/* Each translation unit adds one line of JSON to this unallocated section:
 *
 *   {"version": 1, "file": "a.c",
 *    "masks": "tuned" | "bfxil",       the scheme of its domain code
 *    "host_code": "none" | "plain" | "masked",
 *    "domains": [{"name": "1", "flags": 0}],
 *    "declared": [{"name": "2", "flags": 1}],
 *    "symbols": [{"name": "key", "role": "var" | "fun" | "entry" | "host",
 *                 "domain": "1", "defined": true, "weak": false,
 *                 "at": "a.c:3:13"}],
 *    "uses": [{"name": "key", "from": "2"}],
 *    "helpers": [{"name": "min.hive.1", "domain": "1"}],
 *    "leaves": [{"name": "aes", "domain": "1"}],
 *    "taken": [{"name": "compare"}],
 *    "allowed": [{"name": "log", "from": "2"}],
 *    "exits": [{"name": "log", "from": "2", "called": true}],
 *    "recovers": true,                 it defines an entry with HIVE_ON_FAULT
 *    "typed_calls": true,              its domains have marks, and check them
 *    "host_integrity": true}           so does its host code
 *
 * "domains" are those that the unit puts code or variables in, and "declared"
 * the others that it gives flags. "symbols" are its external definitions and
 * its annotated declarations. "uses" are the external names that its code and
 * writable data mention but it does not define. "domain" and "from" are "" for
 * the host. "helpers" are its clones, and "leaves" the trusted leaves that it
 * defines or calls. If it has no domain, "taken" are the outside functions
 * whose address it takes. "allowed" are its HIVE_ALLOWs, and "exits" the
 * functions that its sandboxes mention and may not own. "at", "declared", and
 * everything from "helpers" on may be absent.
 */
#define HIVE_RECORD_SECTION ".hive.record"

/* A unit with a domain also adds a line to this one, after optimisation. Only
 * hive-scan's report reads it.
 *
 *   {"version": 1, "file": "a.c",      as in the STT_FILE symbol
 *    "functions": [{"name": "f", "domain": "1", "entry": true, "static": false,
 *                   "indirect": 2,     calls through pointers
 *                   "calls": [{"name": "g", "sites": 1, "side": ""}]}],
 *    "pointers": [{"name": "h", "side": "", "domain": "1"}]}
 *
 * "pointers" are the functions whose address the domain takes. Like "calls", it
 * leaves out those known to be the domain's own. "side" is the target's domain,
 * "" for the host, or absent if only the link can tell.
 */
#define HIVE_SUMMARY_SECTION ".hive.summary"

/* Marks the members of a sandbox's libc that it may call unasked. */
#define HIVE_STAYS_INSIDE_SECTION ".hive.inside"

#define HIVE_DOOR_SECTION ".hive.doors"   /* struct hive_door, read-only */
#define HIVE_ROUTE_SECTION ".hive.routes" /* struct hive_route, writable */

/*--- Programs ------------------------------------------------------------*/

/* A PT_NOTE segment holds a struct hive_image, at the symbol __hive_image. */
#define HIVE_NOTE_NAME "Hive"
#define HIVE_NOTE_TYPE 1

#define HIVE_IMAGE_MASKED_HOST 1 /* hive_image.flags */
#define HIVE_IMAGE_SURVEY 2      /* Violations are listed, and not stopped. */
#define HIVE_IMAGE_RECOVERS 4    /* Some entry has HIVE_ON_FAULT. */
#define HIVE_IMAGE_ANY_TARGET 8  /* A domain's calls need no marks. */
#define HIVE_MASKS_TUNED 0       /* hive_image_domain.masks */
#define HIVE_MASKS_BFXIL 1

/* The trusted code that a domain may branch to, in the order of
 * hive_image.gates: __hive_cross, __hive_leave, __hive_grow, __hive_request. */
#define HIVE_GATE_COUNT 4

#define HIVE_DOOR_SHIFT 5 /* log2 of sizeof(struct hive_door) */

/* hive_door.flags */
#define HIVE_DOOR_LANDING 1  /* The way in for a longjmp to the domain. */
#define HIVE_DOOR_RECOVERS 2 /* A fault may end the host's call through it. */

/* Added to hive_route.party: that sandbox may call `pointer`. */
#define HIVE_ROUTE_ALLOWS 0x100
/* As hive_route.party: `target` is a mark that `pointer` counts as having. */
#define HIVE_ROUTE_MARK 0x200

#ifndef __ASSEMBLER__
#include <stdint.h>

struct hive_range {
  uint64_t start, end;
};

/* The only way across a boundary; its index in the table is its id. The gate
 * copies a message of arguments to the other side, runs the thunk on it there,
 * and copies the result back. Both sizes are multiples of 16. */
struct hive_door {
  uint64_t thunk; /* void thunk(void *message, void *target) */
  uint64_t party; /* Who runs the thunk: the host for a call out. */
  uint32_t argument_size, result_size;
  uint64_t flags;
};

/* Where a call through a pointer to host code really goes. For `party`,
 * `target` is its own copy of the function, or 0 if it has none. With the
 * host as `party`, `target` is the door that every other domain takes. */
struct hive_route {
  uint64_t pointer, party, target;
};

struct hive_target {
  uint64_t pointer, mark;
};

/* Whether a call that needs `wanted` may reach a function that has `mark`. */
static inline int hive_mark_fits(uint64_t mark, uint64_t wanted) {
  return mark == wanted || (mark & ~(uint64_t)HIVE_MARK_RESULT) == wanted;
}

/* `slot`, in the template, has an initial value that is derived from `target`.
 * If `slot` is 0, `target` is the alignment of some variable instead. */
struct hive_pointer {
  uint64_t slot, target;
};

/* In a domain with instances this follows the thread-locals, and the variables
 * follow it. */
struct hive_template {
  uint64_t pointers_size, variables_size;
  /* pointers_size bytes of struct hive_pointer */
};

/* Code and data ranges are whole pages, of the largest size that the
 * architecture has. */
struct hive_image_domain {
  uint64_t name; /* Address of a string. */
  uint32_t flags, masks;
  struct hive_range code; /* Starts its window. */
  struct hive_range data, bss;
  struct hive_range thread_locals; /* Their initial values, within `data`. */
};

/* Addresses are those of the link, so a position-independent program's lack its
 * load bias. A program with no domain has no runtime, and zeros from `trusted`
 * on. */
struct hive_image {
  uint32_t version, flags;
  uint64_t domain_count;
  struct hive_range trusted; /* Code of the runtime's trusted half. */
  struct hive_range doors;
  struct hive_range routes;        /* Alone in its pages. */
  struct hive_range unwind;        /* .eh_frame_hdr */
  uint64_t gates[HIVE_GATE_COUNT]; /* Zeros on x86-64. */
  uint64_t self;                   /* The address of this structure. */
  /* domain_count times struct hive_image_domain follow, from party 1 up. */
};
#endif

#endif
