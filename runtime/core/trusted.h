/* The trusted half's own functions. It calls no libc: the host owns that. */
#ifndef HIVE_TRUSTED_H
#define HIVE_TRUSTED_H

#include "monitor.h"
#include "report.h"
#include "thread.h"

#include <errno.h>
#include <sys/syscall.h>
#include <ucontext.h>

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

/* create.c */
long hive_create_domains(const struct hive_memory *memory, size_t page_size,
                         size_t signal_frame_size);

/* request.c. This and what it calls run under one lock, with signals blocked.
 */
long hive_serve(long request, uintptr_t a, uintptr_t b, unsigned caller);

/* thread.c */
long hive_attach(uintptr_t errno_address);
long hive_detach(size_t number);
long hive_open_lane(size_t number, uintptr_t party);
long hive_entry_stack(size_t number, unsigned party);
long hive_suspend(size_t number);
long hive_restore(size_t number);
long hive_offer_signal_stack(uintptr_t address, size_t size);
/* Takes no lock: only a thread's own signal path calls it. */
bool hive_grow_control_stack(struct hive_thread *thread, uintptr_t address);

/* transfer.c */
long hive_transfer_allocate(size_t size, unsigned caller);
long hive_transfer_release(uintptr_t address, unsigned caller);
long hive_transfer_move(uintptr_t address, size_t size, unsigned caller,
                        unsigned to);
long hive_transfer_touch(uintptr_t address, unsigned toucher);
unsigned hive_transfer_owner(uintptr_t address);

/* fault.c. Fills in all but the stack, and says whether the signal is ours. */
bool hive_classify(struct hive_fault *fault, const siginfo_t *info,
                   const mcontext_t *context);
enum hive_region hive_locate(uintptr_t address, unsigned *owner);
bool hive_is_domain_code(uintptr_t pc);

/* trace.c. `thread` is NULL if the thread has never entered a domain. */
void hive_trace(struct hive_fault *fault, const mcontext_t *context,
                const struct hive_thread *thread);

/* signal.c. Returns to have the interrupted context resumed. */
void hive_signal_arrived(int number, siginfo_t *info, ucontext_t *context);

#endif
