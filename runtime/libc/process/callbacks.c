/* The table of callbacks. It has no lock, so a fork finds it usable. */
#include "runtime/libc/process/callbacks.h"

enum { FREE = 0, CHANGING = -1 };

/* A handle is the address of one of these, or a ticket for one. */
struct slot {
  int kind;
  struct callback callback;
};

/* Each chunk is twice as large as the one before, and is never freed. */
enum { FIRST_CHUNK = HIVE_FOR_INSTANCES ? 4 : 64, CHUNKS = 24 };
static struct slot *chunks[CHUNKS];

static size_t slots_in(unsigned chunk) { return (size_t)FIRST_CHUNK << chunk; }

static struct slot *open_chunk(unsigned chunk) {
  struct slot *slots = __atomic_load_n(&chunks[chunk], __ATOMIC_ACQUIRE);
  if (slots)
    return slots;
  struct slot *fresh = calloc(slots_in(chunk), sizeof *fresh);
  if (__atomic_compare_exchange_n(&chunks[chunk], &slots, fresh, false,
                                  __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    return fresh;
  free(fresh);
  return slots;
}

static bool begin_change(struct slot *slot, int kind) {
  return __atomic_load_n(&slot->kind, __ATOMIC_RELAXED) == kind &&
         __atomic_compare_exchange_n(&slot->kind, &kind, CHANGING, false,
                                     __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
}

static void end_change(struct slot *slot, int kind) {
  __atomic_store_n(&slot->kind, kind, __ATOMIC_RELEASE);
}

#if HIVE_FOR_INSTANCES
static void *handle_for(struct slot *slot) {
  struct ticket *ticket = hive_shared_alloc(sizeof *ticket);
  if (ticket)
    *ticket =
        (struct ticket){hive_running_instance(), slot, hive_current_life()};
  return ticket;
}

/* A later instance may have a slot at the same address. */
static const void *slot_of(const void *handle) {
  const struct ticket *ticket = hive_from_host((void *)handle, sizeof *ticket);
  return ticket && ticket->instance == hive_running_instance() ? ticket->slot
                                                               : NULL;
}

bool hive_is_dead_callback(const void *handle) {
  const struct ticket *ticket = hive_from_host((void *)handle, sizeof *ticket);
  return ticket && ticket->life != hive_current_life();
}
#else
/* The life is mixed into the bits that name the heap. */
static void *handle_for(struct slot *slot) {
  return (void *)((uintptr_t)slot ^ (uintptr_t)hive_current_life()
                                        << HIVE_HEAP_BITS);
}

static const void *slot_of(const void *handle) {
  return handle_for((struct slot *)handle);
}

bool hive_is_dead_callback(const void *handle) {
  return hive_current_life() &&
         ((uintptr_t)slot_of(handle) - hive_heap_start(hive_current_party())) >>
             HIVE_HEAP_BITS;
}
#endif

void *hive_add_callback(enum callback_kind kind, void *function,
                        void *argument) {
  struct slot *slots;
  for (unsigned chunk = 0; chunk < CHUNKS && (slots = open_chunk(chunk));
       chunk++)
    for (size_t i = 0; i < slots_in(chunk); i++)
      if (begin_change(&slots[i], FREE)) {
        slots[i].callback = (struct callback){function, argument};
        void *handle = handle_for(&slots[i]);
        end_change(&slots[i], handle ? (int)kind : FREE);
        return handle;
      }
  return NULL;
}

static struct slot *find(enum callback_kind kind, const void *handle) {
  struct slot *slots, *slot = (struct slot *)slot_of(handle);
  for (unsigned chunk = 0;
       chunk < CHUNKS &&
       (slots = __atomic_load_n(&chunks[chunk], __ATOMIC_ACQUIRE));
       chunk++) {
    uintptr_t offset = (uintptr_t)slot - (uintptr_t)slots;
    if (offset < slots_in(chunk) * sizeof *slot && offset % sizeof *slot == 0 &&
        __atomic_load_n(&slot->kind, __ATOMIC_ACQUIRE) == (int)kind)
      return slot;
  }
  hive_trap(HIVE_TRAP_BAD_POINTER, handle);
}

void *hive_callback_argument(enum callback_kind kind, const void *handle) {
  return find(kind, handle)->callback.argument;
}

struct callback hive_take_callback(enum callback_kind kind,
                                   const void *handle) {
  struct slot *slot = find(kind, handle);
  if (!begin_change(slot, kind))
    hive_trap(HIVE_TRAP_BAD_POINTER, handle);
  struct callback callback = slot->callback;
  end_change(slot, FREE);
  if (HIVE_FOR_INSTANCES)
    free((void *)handle);
  return callback;
}
