/* The trusted half's own functions. It calls no libc: the host owns that. */
#ifndef HIVE_TRUSTED_H
#define HIVE_TRUSTED_H

#include "context.h"
#include "monitor.h"
#include "report.h"
#include "thread.h"

#include <errno.h>
#include <sys/syscall.h>

/* Both pointers and `size` are multiples of a word. */
static inline void hive_copy(uintptr_t to, uintptr_t from, size_t size) {
  for (size_t i = 0; i < size / sizeof(uint64_t); i++)
    ((volatile uint64_t *)to)[i] = ((const uint64_t *)from)[i];
}

static inline void hive_zero(uintptr_t to, size_t size) {
  for (size_t i = 0; i < size / sizeof(uint64_t); i++)
    ((volatile uint64_t *)to)[i] = 0;
}

static inline size_t hive_round_up(size_t size, size_t unit) {
  return (size + unit - 1) & -unit;
}

/* Whether a range is whole pages, inside the 1 << bits bytes at `area`. */
static inline bool hive_pages_within(uintptr_t address, size_t size,
                                     uintptr_t area, unsigned bits) {
  uintptr_t offset = address - area;
  return size && (address | size) % hive_state->page_size == 0 &&
         offset < 1UL << bits && size <= (1UL << bits) - offset;
}

/* pages.c: the system calls that monitors make their memory from. */
long hive_map_pages(uintptr_t address, size_t size, int protection, int flags);
long hive_map_exactly(uintptr_t address, size_t size, int protection,
                      int flags);
long hive_unmap_pages(uintptr_t address, size_t size);
void hive_advise(uintptr_t address, size_t size, int advice);

/* create.c. The first maps what a request needs, and touches none of it. */
long hive_map_runtime(const struct hive_memory *memory, size_t page_size);
long hive_create_domains(const struct hive_memory *memory,
                         const struct hive_gates *gates, size_t page_size,
                         size_t signal_frame_size);

/* request.c. This and what it calls run under one lock, with signals blocked.
 */
long hive_serve(long request, uintptr_t a, uintptr_t b, unsigned caller);

/* thread.c */
struct hive_thread *hive_own_thread(size_t number);
struct hive_thread *hive_active_thread(void);
long hive_attach(uintptr_t errno_address, size_t outer);
long hive_detach(size_t number);
long hive_open_lane(size_t number, uintptr_t party);
/* Unmaps all but the first page of a domain's lane. */
void hive_close_lane(struct hive_thread *thread, unsigned party);
long hive_drop_calls(size_t number, uintptr_t sp);
long hive_suspend(size_t number);
long hive_restore(size_t number);
long hive_offer_signal_stack(uintptr_t address, size_t size);
/* Gives a record its signal stack, and lets gates use all but `busy`. */
long hive_activate(struct hive_thread *thread, unsigned busy);

/* locals.c */
void hive_inherit_locals(struct hive_thread *thread, size_t number);
long hive_open_locals(struct hive_thread *thread, unsigned party);
void hive_reset_locals(const struct hive_thread *thread, unsigned party);
long hive_hand_back_locals(const struct hive_thread *thread);

/* transfer.c */
long hive_transfer_allocate(size_t size, unsigned caller);
long hive_transfer_release(uintptr_t address, unsigned caller);
long hive_transfer_move(uintptr_t address, size_t size, unsigned caller,
                        unsigned to);
long hive_transfer_touch(uintptr_t address, unsigned toucher);
unsigned hive_transfer_owner(uintptr_t address);
/* Wipes a domain's pages. They go back to the host, unless it allocated them.
 */
void hive_transfer_confiscate(unsigned party);

/* recovery/reset.c. Zeroes memory from the start of a page, and frees what it
 * can of it. */
void hive_scrub(uintptr_t address, size_t size, unsigned party);

/* fault.c. Fills in all but the stack, and says whether the signal is ours. */
bool hive_classify(struct hive_fault *fault,
                   const struct hive_signal_frame *frame);
enum hive_region hive_locate(uintptr_t address, unsigned *owner);
bool hive_is_public(uintptr_t address, size_t size);
/* Whether this is a door, and one with HIVE_DOOR_RECOVERS. */
bool hive_door_recovers(uintptr_t door);
/* The domain whose code this is, or the host. */
unsigned hive_code_owner(uintptr_t pc);

/* trace.c. Adds one party's frames, back to the gate that it was entered by. */
void hive_trace_party(struct hive_fault *fault, struct hive_frame *frame);
bool hive_read_control_stack(uintptr_t address, uintptr_t *word);

/* signal.c. Zeroed room below the host's `sp`. */
uintptr_t hive_push_on_host(uintptr_t sp, size_t size);
/* Adds the stack to a fault, and returns a copy below `host_sp`. */
uintptr_t hive_publish_fault(struct hive_fault *fault,
                             const struct hive_signal_frame *frame,
                             const struct hive_thread *thread,
                             uintptr_t host_sp);
_Noreturn void hive_report_fault(struct hive_fault *fault,
                                 const struct hive_signal_frame *frame,
                                 const struct hive_thread *thread,
                                 uintptr_t host_sp);
/* Both return to have the frame resumed. */
void hive_signal_arrived(struct hive_signal_frame *frame);
void hive_signal_handled(struct hive_signal_frame *frame, uint64_t signal_mask,
                         struct hive_thread *thread);

#endif
