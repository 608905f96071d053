/* A random kernel and random Realms drive the monitor.
 *
 * The model keeps a ledger of what the calls' results have promised. A *step* is
 * one hold of the monitor's lock. After each, the model reads the raw tables, and
 * requires that they match the ledger, and that the step's *cause* explains every
 * change to them, to memory and to registers.
 *
 *   kernel.c   what a driver would do, with some calls mutated
 *   realm.c    platform_run: what Realms do, and a second core meanwhile
 *   calls.c    the ledger
 *   threads.c  who may run, with which registers, and what an exit shows
 *   survey.c   what the tables allow
 *   changes.c  what may change in a step, and what has to be flushed
 *   writes.c   what the monitor wrote
 */
#ifndef MODEL_H
#define MODEL_H

#include "../../../../utils/fake-machine/fake.h"

#include <string.h>

/* The kernel's pages lie on both sides of a GiB boundary, after the pool. The
 * model watches those, and the end of the pool, which has the DTTs' tables. */
#define KERNEL_START (2 * GIB - RUN_SIZE)
#define KERNEL_END (2 * GIB + RUN_SIZE)
#define POOL_START (KERNEL_START - 576 * PAGE)
#define WATCHED_START (KERNEL_START - 32 * PAGE)
#define WATCHED ((KERNEL_END - WATCHED_START) / PAGE)

enum { REALMS = 3, GPTS = 6, THREADS = 6, PROBES = 32, MAX_MAPPINGS = 512 };
enum { EVERY = -1 }; /* In place of a GPT's slot. */

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum use {
  USE_NORMAL,
  USE_DELEGATED,
  USE_ROOT,
  USE_MONITOR,
  USE_PLATFORM, /* Realm memory in every GPT, as are the pool's tables. */
  USE_SPARE,
  USE_RECORD,
  USE_GPT_TABLE,
  USE_TABLE,
  USE_DATA,
  USE_RELEASED,
};

struct page {
  enum use use;
  struct realm *owner;
  int gpt;     /* The slot of the GPT that has it, or whose table it is. */
  uint8_t tag; /* Of data. */
};

enum thread_state {
  IDLE,
  RUNNING,
  STOPPED,
  SIGNALLABLE,
  NEEDY,
  SYSTEM,
  STATES
};

struct thread {
  uint64_t page,
      name; /* No page means that the slot is free, here and below. */
  enum thread_state state;
  int gpt;
  bool is_holding;
  bool repeats;     /* It is at a call that is not done. */
  uint32_t pending; /* The probes that this call has yet to change. */
  int64_t event;    /* Its last exit. */
  /* As its last exception left it, with `pc` at the instruction. */
  struct hive_realm_context context, held;
};

struct gpt {
  uint64_t page, number, l0;
};

enum phase { NEW, SEALED, STARTING, ACTIVE, ABORTED };

struct realm {
  uint64_t page;
  enum phase phase;
  uint64_t trusted_start, trusted_end, entries[HIVE_ENTRIES];
  struct hash hash;
  uint64_t switches;
  struct gpt gpts[GPTS];
  struct thread threads[THREADS];
};

/* A call of the kernel's that is in progress. */
struct call {
  uint32_t number;
  uint64_t x[DMI_REGISTERS];
  struct realm *realm;
  struct thread *thread; /* Once it has run. */
};

/* Why a step happened: a call of the kernel's, or a thread's exception. */
struct cause {
  struct realm *realm;
  const struct call *call; /* Only if it succeeded. */
  struct thread *thread;
  int svc;        /* Or -1. */
  bool is_futile; /* It gave an error or a need. */
};

struct mapping {
  uint64_t va, descriptor;
  unsigned level;
};

struct survey {
  uint8_t host[WATCHED];
  uint32_t gpts[WATCHED]; /* Those in which a page is Realm memory. */
  struct space {
    uint64_t top, probes[PROBES]; /* Where each probe's walk ends. */
    size_t count;
    struct mapping mappings[MAX_MAPPINGS];
  } spaces[REALMS];
};

/* main.c */
uint64_t random_word(void);
uint64_t arbitrary(void);
enum milestone {
  REACHED_CALL = 0,
  REACHED_EVENT = REACHED_CALL + DMI_CALLS,
  REACHED_STATE = REACHED_EVENT + DMI_NEED_THREAD,
  REACHED_SVC = REACHED_STATE + STATES,
  REACHED_SIGNAL = REACHED_SVC + HIVE_SVC_MOVE + 1,
  REACHED_REFUSAL,
  REACHED_FORBIDDEN_CODE,
  REACHED_DONATED_TABLE,
  REACHED_MOVED_PAGE,
  REACHED_DTT_FLUSH,
  REACHED_GPT_FLUSH,
  MILESTONES
};
void reach(unsigned milestone);

static inline uint64_t below(uint64_t limit) { return random_word() % limit; }
static inline bool one_in(uint64_t chances) { return below(chances) == 0; }

/* kernel.c and realm.c */
extern const uint64_t probes[PROBES];
extern const uint32_t forbidden_code[4];
void kernel_act(void);
void kernel_finish(void);

/* calls.c */
extern struct page pages[WATCHED];
extern struct realm realms[REALMS];
extern struct call *current_call;
int64_t checked_call(uint64_t x[DMI_REGISTERS]);
struct thread *find_thread(struct realm *realm, uint64_t name);
int find_gpt(const struct realm *realm, uint64_t number); /* Or GPTS. */
void use_as_kernel(uint64_t pa);

static inline uint64_t watched_at(size_t i) { return WATCHED_START + i * PAGE; }

static inline size_t index_of(uint64_t pa) {
  REQUIRE(pa >= WATCHED_START && pa < KERNEL_END && pa % PAGE == 0);
  return (pa - WATCHED_START) / PAGE;
}

static inline struct page *page_at(uint64_t pa) { return &pages[index_of(pa)]; }

static inline uint32_t gpt_bit(const struct realm *realm, int slot) {
  return 1U << ((realm - realms) * GPTS + slot);
}

static inline bool is_trusted(const struct realm *realm, uint64_t pc) {
  return pc >= realm->trusted_start && pc < realm->trusted_end;
}

/* threads.c */
bool is_admitted(const struct call *call);
void check_start(struct call *call, const struct hive_realm_context *context,
                 const struct world *world);
void check_exit(struct call *call, const uint64_t *x, uint64_t *expected);

/* survey.c */
void take_survey(struct survey *survey);
void check_survey(const struct survey *survey);

/* changes.c */
void begin_steps(void);
void end_step(const struct cause *cause);
bool is_within_svc(const struct thread *thread, uint64_t va);

/* writes.c */
void watch_writes(void);
/* Returns whether the step wrote anything. */
bool has_written(void);
void check_writes(const struct cause *cause);
bool is_blank(uint64_t pa, unsigned tag);

#endif
