/* The trusted half's memory: a record for each thread, and one for the process.
 *
 * Thread n owns the area at HIVE_THREADS + (n << HIVE_THREAD_BITS). The area
 * has a lane of 32 MiB for each party. The host's starts with the thread's
 * record. A domain's is mapped when the thread first enters it:
 *
 *   MiB
 *   0-4       the monitor's
 *   4-12      the control stack
 *   12-16     for a signal handler, the first values of the next
 *   16-19     thread-local variables
 *   20-32     the data stack
 *
 * instances/post.h has the differences for a domain with instances.
 *
 * The rest stays unmapped, as guards. So inside a domain sp names both the
 * thread and the party. Area 0 belongs to no thread, and holds struct
 * hive_state and the stack that requests run on.
 */
#ifndef HIVE_THREAD_H
#define HIVE_THREAD_H

#ifdef __aarch64__
#include "runtime/arch/aarch64/labels.h"
#else
#include "runtime/arch/x86_64/labels.h"
#endif

#define HIVE_CONTROL_FLOOR 0x400000
#define HIVE_CONTROL_TOP 0xc00000
#define HIVE_REQUEST_STACK_SIZE 0x10000
#define HIVE_DATA_FLOOR 0x1400000
#define HIVE_DATA_TOP (1 << HIVE_LANE_BITS)

/* Offsets for the gates. */
#define STATE_DOORS 8
#define STATE_LOCK 24
#define STATE_VARIABLES 32
#define STATE_WAITERS 48
#define THREAD_OWNER 8
#define THREAD_SIGNAL_FRAME 16
#define DOOR_PARTY 8
#define DOOR_SIZES 16

#define NO_SIGNAL_FRAME 1

/* Where a record's page has its struct hive_standing, after the monitor's part.
 */
#define HIVE_THREAD_STANDING 0xf00

/* Room for the trusted half's frames, below a signal's on the host's stack. */
#define HIVE_SIGNAL_PATH_ROOM 0x1000

#define HIVE_OWNER_HASH_BITS 10

/* Why a gate sent the host to __hive_enter_slowly. */
#define HIVE_REFUSED_THREAD 0
#define HIVE_REFUSED_LANE 1
#define HIVE_REFUSED_DOOR 2

#ifndef __ASSEMBLER__
#ifdef __aarch64__
#include "runtime/arch/aarch64/signal_frame.h"
#else
#include "runtime/arch/x86_64/signal_frame.h"
#endif

struct hive_thread {
  uintptr_t claim; /* The monitor's. */
  uintptr_t owner; /* A thread pointer; 0 if the record is free. */
  /* While the record is suspended for a handler: the context that the signal
   * interrupted, or NO_SIGNAL_FRAME if that is the host's, and what was busy.
   */
  uintptr_t signal_frame;
  unsigned busy;
  unsigned open_lanes, open_locals, open_posts; /* A bit for each party. */
  uint16_t next; /* The next record with this hash, or the next free one. */
  /* For a handler: the record that was set aside, and how many are. */
  uint16_t outer, level;
  /* Never given out twice. It ends in the number of the thread's first record,
   * and a handler's record has the same. */
  uint64_t id;
};

struct hive_state {
  uintptr_t claim; /* Always 0, so that thread number 0 means "none yet". */
  uintptr_t doors, door_count;
  uintptr_t lock; /* The process that is serving a request, or 0. */
  struct hive_range variables; /* Covers every domain's static ones. */
  unsigned waiters; /* At least as many as sleep on the lock, under pku. */
  const struct hive_memory *memory;
  const struct hive_gates *gates;
  size_t page_size, signal_stack_size;
  size_t thread_count;   /* The highest number in use so far. */
  uint64_t attached;     /* How many records have been given out. */
  long transfer_changes; /* How often a page has changed hands. */
  size_t transfer_pages; /* How many have an entry in the table. */
  unsigned features;     /* The monitor's. */
  /* Of the ordinary domains: a bit for each that awaits its reset, and how
   * often each has been discarded. */
  unsigned dying;
  uint32_t lives[HIVE_MAX_DOMAINS + 1];
  struct hive_machine machine;
  /* Lists of records, by number: the free ones, and by a hash of the owner. */
  uint16_t free_records, records[1 << HIVE_OWNER_HASH_BITS];
};
_Static_assert(sizeof(struct hive_state) <= 0x1000, "it has one page");

#define HIVE_CHECK_OFFSET(type, field, offset)                                 \
  _Static_assert(offsetof(struct type, field) == (offset), #field)
HIVE_CHECK_OFFSET(hive_state, doors, STATE_DOORS);
HIVE_CHECK_OFFSET(hive_state, lock, STATE_LOCK);
HIVE_CHECK_OFFSET(hive_state, variables, STATE_VARIABLES);
HIVE_CHECK_OFFSET(hive_state, waiters, STATE_WAITERS);
HIVE_CHECK_OFFSET(hive_thread, owner, THREAD_OWNER);
HIVE_CHECK_OFFSET(hive_thread, signal_frame, THREAD_SIGNAL_FRAME);
HIVE_CHECK_OFFSET(hive_door, party, DOOR_PARTY);
HIVE_CHECK_OFFSET(hive_door, argument_size, DOOR_SIZES);

#define hive_state ((struct hive_state *)HIVE_TRUSTED_AREAS)

static inline struct hive_thread *hive_thread_at(size_t number) {
  return (struct hive_thread *)(HIVE_TRUSTED_AREAS +
                                (number << HIVE_THREAD_BITS));
}

static inline size_t hive_thread_number(uintptr_t address) {
  return (address >> HIVE_THREAD_BITS) % HIVE_MAX_THREADS;
}

static inline unsigned hive_lane_party(uintptr_t address) {
  return (address >> HIVE_LANE_BITS) & HIVE_TRUSTED_PARTY;
}

static inline uintptr_t hive_lane_start(const struct hive_thread *thread,
                                        unsigned party) {
  return hive_unlabelled((uintptr_t)thread) +
         ((uintptr_t)party << HIVE_LANE_BITS);
}

/* Whether there is room for a signal's red zone and a gate's record below sp.
 */
static inline bool hive_within_control_stack(uintptr_t sp) {
  uintptr_t offset = sp % HIVE_DATA_TOP;
  return offset >= HIVE_CONTROL_FLOOR + 4 * HIVE_RED_ZONE &&
         offset <= HIVE_CONTROL_TOP;
}

/* Forgets a lane's sites that are below `data_sp`. Each must name one above
 * itself, so that a forged list ends too. `lane` has its party's label. */
static inline void hive_drop_sites(uintptr_t lane, uintptr_t data_sp) {
  uintptr_t end = lane + HIVE_DATA_TOP;
  uint32_t *site = (uint32_t *)(lane + HIVE_LANE_SITES);
  uint32_t limit = HIVE_DATA_TOP - HIVE_DATA_FLOOR;
  for (uint32_t distance = *site;
       distance >= HIVE_CONTEXT_SIZE && distance < limit &&
       hive_unlabelled(end) - distance < hive_unlabelled(data_sp);
       *site = distance) {
    limit = distance;
    distance = *(uint32_t *)(end - distance);
  }
}

static inline bool hive_has_lane(const struct hive_thread *thread,
                                 unsigned party) {
  return thread->open_lanes >> party & 1;
}

static inline bool hive_has_locals(const struct hive_thread *thread,
                                   unsigned party) {
  return thread->open_locals >> party & 1;
}
#endif

#endif
