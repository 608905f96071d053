/* The host half. It has no rights of its own, and only asks the monitor. */
#ifndef HIVE_HOST_HALF_H
#define HIVE_HOST_HALF_H

#include "runtime/core/monitor.h"

#include <stdbool.h>
#include <string.h>
#include <ucontext.h>

struct hive_signal_frame;

/* A copy of the chosen monitor's table, which saves each entry a load. */
extern struct hive_monitor __hive_monitor __attribute__((visibility("hidden")));

/* This thread's record in the trusted half, or 0. The monitor reads it, but
 * only as a hint. */
extern _Thread_local size_t __hive_thread_number;

/* What the program believes that it has told the kernel. The trusted half reads
 * these to choose a stack for a handler, and trusts them for nothing else. */
extern struct sigaction __hive_actions[_NSIG];
extern _Thread_local stack_t __hive_signal_stack;

/* The record that is set aside for the innermost signal handler, or 0. */
extern _Thread_local size_t __hive_innermost_handler;

/* A handler has given the thread a record since a gate may have found none. */
extern _Thread_local bool __hive_attached_in_handler;

/* The thread's call of sigsuspend or the like, if it is in one. */
extern _Thread_local struct hive_wait {
  uint64_t mask, mask_before;
  bool is_waiting;
} __hive_wait;

/* Where the monitor sends control. */
void __hive_enter_slowly(const struct hive_door *door, void *message,
                         int refusal);
void __hive_dispatch_signal(struct hive_signal_frame *frame, uintptr_t host_sp,
                            size_t interrupted);

/* Every entry's stub calls this. On x86-64 it is the pku gate itself. */
void __hive_enter(const struct hive_door *door, void *message);

void __hive_start_up(void);
/* A request, after start-up. Returns -1 and sets errno on failure. */
long __hive_ask(long request, uintptr_t a, uintptr_t b);
/* The domain of that name, or 0. */
unsigned __hive_find_party(const char *name);
/* Gets this thread a record. */
void __hive_attach(void);
void __hive_watch_instances(void);
void __hive_free_keepsakes(uint64_t instance);
void __hive_lock_keepsakes(void);
void __hive_unlock_keepsakes(void);
void __hive_watch_threads(void);
void __hive_watch_faults(void);
void __hive_watch_forks(void);
/* Gives back one of this thread's records, or with 0 all of them. */
void __hive_detach(size_t number);
/* Sets the kernel's mask exactly, and returns the old one. */
uint64_t __hive_swap_signal_mask(uint64_t mask);
void __hive_offer_signal_stack(void);
/* sigaction: as the program sees it, the same for any signal, and as the kernel
 * does. Each libc supplies the last. */
int __hive_sigaction(int number, const struct sigaction *action,
                     struct sigaction *old);
int __hive_change_action(int number, const struct sigaction *action,
                         struct sigaction *old);
int __hive_kernel_action(int number, const struct sigaction *action,
                         struct sigaction *old);
/* The first returns false if memory is short. The second says that the process
 * is no vfork child. */
bool __hive_watch_vforks(void);
void __hive_own_memory(void);
/* A vfork child's own action for a signal, or NULL; and room for one. */
bool __hive_in_vfork_child(void);
struct sigaction *__hive_child_action(int number);
struct sigaction *__hive_add_child_action(int number);
/* Ends the handlers and calls that a jump to `sp` leaves, or only the former.
 */
void __hive_prepare_jump(uintptr_t sp);
void __hive_leave_handlers(uintptr_t sp);
/* Ends handlers until record `number` is the thread's again. Returns where the
 * host's stack was free when the last began, or 0 if none had to end. */
uintptr_t __hive_return_to_record(size_t number);
/* Runs the cleanup handler that a domain has at `site`. */
void __hive_run_cleanup(uintptr_t site);
/* Does what the program asked for. Called with all signals blocked, and
 * returns with the handler's mask. */
void __hive_run_action(siginfo_t *info, ucontext_t *context);

/* The real-time signals that libc keeps for itself. */
#define HIVE_LIBC_SIGNALS ((1UL << (SIGRTMIN - 1)) - (1UL << 31))

static inline uint64_t hive_mask_bits(const sigset_t *set) {
  uint64_t bits;
  memcpy(&bits, set, sizeof bits);
  return bits;
}

static inline bool hive_is_fault_signal(int number) {
  return number == SIGSEGV || number == SIGBUS || number == SIGILL ||
         number == SIGTRAP || number == SIGFPE;
}

static inline bool hive_has_handler(const struct sigaction *action) {
  return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

static inline bool hive_on_signal_stack(uintptr_t sp) {
  return sp - (uintptr_t)__hive_signal_stack.ss_sp <
         __hive_signal_stack.ss_size;
}

#endif
