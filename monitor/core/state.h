/* The monitor's state, and the functions that its parts share. All of them run
 * under the lock. Those that give an int64_t give what a call would. */
#ifndef HIVE_MONITOR_CORE_STATE_H
#define HIVE_MONITOR_CORE_STATE_H

#include "platform.h"

#define INVARIANT(holds) ((holds) ? (void)0 : platform_panic(#holds))

#define PAGE ((uint64_t)HIVE_REALM_PAGE)
#define PAGE_WORDS (PAGE / sizeof(uint64_t))
#define ADDRESS_LIMIT (1ULL << 48)
#define REGION_SHIFT 30
#define BUCKETS 128

/* Stands for a GPT's number, and means all of the Realm's. */
#define EVERY_GPT (1U << HIVE_PAGE_GPT_BITS)

enum granule_state {
  GRANULE_NORMAL,    /* The kernel's. `link` counts the DTTs' mappings of it. */
  GRANULE_MONITOR,   /* In the pool, for good. */
  GRANULE_SPARE,     /* In the pool, for a DTT. `link` is the next one. */
  GRANULE_DELEGATED, /* Unused Realm memory. Not scrubbed yet. */
  GRANULE_ROOT,      /* Unused Root memory. Not scrubbed yet. */
  GRANULE_RELEASED,  /* On a Realm's list. `link` is the next one. */
  /* For the rest, `link` is the Realm that owns it. */
  GRANULE_REALM,
  GRANULE_THREAD,
  GRANULE_GPT,
  GRANULE_GPT_TABLE,
  GRANULE_DTT_TABLE,
  GRANULE_DATA, /* Mapped once. `gpt` is where it is Realm memory. */
};

struct granule {
  uint32_t link; /* Pages are given by their frame numbers, and 0 is none. */
  uint32_t state : 8, gpt : 24;
};

/* The L1 tables that a GPT, or all of a Realm's, do not share; or 0. */
struct view {
  uint64_t l1[MAX_REGIONS];
};

struct gpt {
  struct gpt *next, *next_in_realm, **link_in_realm;
  uint64_t pa, l0;
  uint32_t number, running;
  struct view own;
};

enum thread_state {
  THREAD_IDLE,
  THREAD_RUNNING,
  THREAD_STOPPED,     /* It can only continue. */
  THREAD_SIGNALLABLE, /* It can also take HIVE_ENTRY_SIGNAL. */
  THREAD_NEEDY,       /* In a call, which can also be refused. */
  THREAD_SYSTEM,      /* It waits for a reply. */
};

struct thread {
  struct hive_realm_context context, held;
  struct thread *next;
  struct gpt *gpt;
  uint64_t pa, name;
  uint64_t progress; /* The bytes that a restarted SET or MOVE has done. */
  enum thread_state state;
  bool holding;
};

enum realm_state {
  REALM_NEW,
  REALM_SEALED,
  REALM_STARTING, /* HIVE_ENTRY_START has yet to leave. */
  REALM_ACTIVE,
  REALM_ABORTED,
};

struct realm {
  uint64_t pa;
  enum realm_state state;
  uint32_t running, thread_count;
  uint32_t released; /* The head of that list. */
  /* Whether a running core may have cached something that is now revoked. */
  bool stale_dtt, stale_gpt;
  uint64_t dtt; /* A descriptor one level above the top table. */
  uint64_t trusted_start, trusted_end, entries[HIVE_ENTRIES];
  struct hash hash;
  struct hive_realm_usage usage;
  struct view common;
  struct gpt *all_gpts, *gpts[BUCKETS];
  struct thread *threads[BUCKETS];
};

_Static_assert(sizeof(struct realm) <= PAGE && sizeof(struct thread) <= PAGE,
               "a record is one page");

/* Firmware's memcpy and memset go byte by byte. */
static inline void copy_words(void *to, const void *from, size_t count) {
  for (size_t i = 0; i < count; i++)
    ((uint64_t *)to)[i] = ((const uint64_t *)from)[i];
}

static inline void fill_words(void *to, uint64_t value, size_t count) {
  for (size_t i = 0; i < count; i++)
    ((uint64_t *)to)[i] = value;
}

/* Another core's walk sees all of a descriptor, and what it points to. */
static inline void publish(uint64_t *descriptor, uint64_t value) {
  __atomic_store_n(descriptor, value, __ATOMIC_RELEASE);
}

static inline bool is_page_address(uint64_t va) {
  return va < ADDRESS_LIMIT && va % PAGE == 0;
}

static inline bool is_trusted(const struct realm *realm, uint64_t pc) {
  return pc >= realm->trusted_start && pc < realm->trusted_end;
}

/* granule.c */
extern struct machine machine;
struct granule *granule_at(uint64_t pa);
bool granules_are(uint64_t pa, uint64_t size, enum granule_state state);
void granules_mark(uint64_t pa, uint64_t size, enum granule_state state,
                   const struct realm *owner);
void *granule_claim(uint64_t pa, enum granule_state state,
                    const struct realm *owner, unsigned tag);
bool granule_in_pool(uint64_t pa);
uint64_t granule_take_spare(void);
void granule_release(struct realm *realm, uint64_t pa);
int64_t granule_set(uint64_t gpi, const uint64_t list[DMI_LIST]);
int64_t granule_reclaim(struct realm *realm, uint64_t *x);

/* gpi.c */
void gpi_fill(uint64_t l1, unsigned gpi);
void gpi_set(uint64_t l1, uint64_t pa, unsigned gpi);
void gpi_set_host(uint64_t pa, unsigned gpi);

/* gpt.c */
void gpt_init(uint64_t l1, uint64_t tables_start);
struct gpt *gpt_find(struct realm *realm, uint64_t number);
int64_t gpt_prepare(struct realm *realm, uint32_t number, uint64_t pa);
void gpt_grant(struct realm *realm, uint32_t number, uint64_t pa);
void gpt_revoke(struct realm *realm, uint64_t pa);
void gpt_drop_view(struct realm *realm, struct view *view);
int64_t gpt_create(struct realm *realm, uint64_t *x);
int64_t gpt_extend(struct realm *realm, uint64_t *x);
int64_t gpt_destroy(struct realm *realm, uint64_t *x);

/* dtt.c and sweep.c */
int64_t dtt_create(struct realm *realm, uint64_t *x);
int64_t dtt_map_unknown(struct realm *realm, uint64_t *x);
int64_t dtt_map_unprotected(struct realm *realm, uint64_t *x);
int64_t dtt_unmap(struct realm *realm, uint64_t *x);
int64_t dtt_destroy(struct realm *realm, uint64_t *x);

/* image.c */
int64_t image_map(struct realm *realm, uint64_t *x);
int64_t image_seal(struct realm *realm, uint64_t *x);

/* thread.c */
int64_t thread_create(struct realm *realm, uint64_t *x);
int64_t thread_destroy(struct realm *realm, uint64_t *x);
int64_t thread_enter(struct realm *realm, uint64_t *x);
int64_t thread_resume(struct realm *realm, uint64_t *x);

/* trap.c and service.c. These give 0 if the thread runs on. Otherwise they set
 * its state, and give the kernel's result. */
int64_t trap_handle(struct realm *realm, struct thread *thread, uint64_t *x);
int64_t service_call(struct realm *realm, struct thread *thread, unsigned call,
                     uint64_t *x);

static inline int64_t thread_stop(struct thread *thread,
                                  enum thread_state state, int64_t result) {
  thread->state = state;
  return result;
}

#endif
