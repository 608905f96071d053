/* What the core needs from a monitor. Each folder of monitors/ supplies these
 * tables; the core knows no more about it. */
#ifndef HIVE_MONITOR_H
#define HIVE_MONITOR_H

#include "abi.h"

#include <signal.h>

struct hive_fault;
struct hive_frame;
struct hive_signal_frame;
struct hive_thread;

/* For the host half. The monitor checks whatever it is told about the thread.
 */
struct hive_monitor {
  const char *name;
  /* Whether the kernel is kept from private memory and registers. No fork then
   * copies a domain, and no signal needs a protected stack. */
  bool is_closed_to_kernel;
  /* What this machine lacks for the monitor, or NULL. */
  const char *(*missing)(void);
  /* Creates the image's domains, which are destroyed with the process. Returns
   * what went wrong, or NULL. */
  const char *(*create)(size_t page_size, size_t signal_frame_size);
  /* Runs a door's thunk, or else tail-calls __hive_enter_slowly. */
  void (*enter)(const struct hive_door *door, void *message);
  /* Continue a domain after a call out, and after a signal handler. */
  void (*resume)(void *message);
  void (*resume_signal)(size_t thread, uint64_t signal_mask);
  /* Returns from `enter`, whose calls the trusted half has ended. */
  void (*leave)(uintptr_t entry);
  long (*request)(long request, uintptr_t a, uintptr_t b);
  /* The handler that the kernel is given for every signal. */
  void (*signal)(int number, siginfo_t *info, void *context);
};

/* This architecture's monitors, best first, and then NULL. */
extern const struct hive_monitor *const hive_monitors[];

/* For the trusted half: who owns which pages. Ranges are whole pages, and
 * errors are negated errno. */
struct hive_memory {
  bool is_lazy;             /* A mapped page costs nothing until it is used. */
  bool is_closed_to_kernel; /* As in struct hive_monitor. */
  /* Prepares the calling thread to have its accesses checked. */
  long (*check_thread)(void);
  /* Zeroed pages at an address that is free. */
  long (*map)(uintptr_t address, size_t size, unsigned party);
  /* Discards pages. Nothing of their contents survives. */
  long (*unmap)(uintptr_t address, size_t size);
  /* Changes the owner of pages, and keeps their contents. */
  long (*assign)(uintptr_t address, size_t size, unsigned party);
  /* Swaps pages for new ones, copying the first `kept` bytes. The host's new
   * pages are open to every domain, which `assign` need not achieve. */
  long (*replace)(uintptr_t address, size_t size, size_t kept, unsigned party);
};

/* For the trusted half: the state that the gates keep in a thread's area. */
struct hive_gates {
  /* Maps the record, for good: a stale number may always lead a gate to it. */
  long (*prepare)(struct hive_thread *thread);
  /* Map and set up the host's side of an area, and a domain's stacks. */
  long (*open)(struct hive_thread *thread, uintptr_t errno_address);
  long (*open_lane)(struct hive_thread *thread, unsigned party);
  /* Undoes both, however far they got. */
  void (*close)(struct hive_thread *thread);
  /* Shuts the gates to an area. Returns the parts that a gate or a domain is
   * using, and so could not be taken, as a set of bits. */
  unsigned (*take)(struct hive_thread *thread);
  /* Opens them again, but for those parts. */
  void (*give_back)(struct hive_thread *thread, unsigned busy);
  /* Turns a domain's interrupted call into one that has crossed and can never
   * return, so that its frames last as long as they would have then. */
  void (*abandon)(struct hive_thread *thread,
                  const struct hive_signal_frame *frame);
  /* Forgets the calls that the host made from below `sp`, as the next gate
   * would. The area is taken, but for the parts that are `busy`. */
  void (*drop_calls)(struct hive_thread *thread, uintptr_t sp, unsigned busy);
  /* Where the next call into a domain would start its data stack. */
  uintptr_t (*next_data_sp)(const struct hive_thread *thread, unsigned party);

  /* From the running call of `party` outwards, the first that the host made
   * through a door that recovers. Returns the host's sp in that gate, or 0, and
   * adds a bit to `parties` for each caller on the way. */
  uintptr_t (*find_handler)(const struct hive_thread *thread, unsigned party,
                            unsigned *parties);
  /* Has the gates call hive_arrive, or not, once they are on a lane's stack. */
  void (*alert)(struct hive_thread *thread, unsigned party, bool is_on);
  /* Whether the thread is sure to notice an alert before it runs there. */
  bool (*is_outside)(struct hive_thread *thread, unsigned party);
  /* Whether a call of the thread's in an ordinary domain has called out. */
  bool (*is_paused)(const struct hive_thread *thread, unsigned party);
  /* Wipes what lies below a call that is about to start at `sp`. */
  void (*wipe_stacks)(struct hive_thread *thread, unsigned party, uintptr_t sp);

  /* The kernel's signal stack while the thread's record is active. */
  struct hive_range (*signal_stack)(const struct hive_thread *thread);
  /* Where the host's stack is free, while `sp` is on one of the runtime's. */
  uintptr_t (*host_stack)(const struct hive_thread *thread, uintptr_t sp);
  /* Supplies memory, such as more of a stack, if that is all that the fault
   * means. */
  bool (*grow)(struct hive_thread *thread, const struct hive_fault *fault,
               uintptr_t pc);
  /* Calls hive_trace_party for each call that has crossed and not returned,
   * innermost first. `sp` is the interrupted one. */
  void (*trace)(struct hive_fault *fault, const struct hive_thread *thread,
                uintptr_t sp);

  /* Serves a request from trusted code, on the request stack. */
  long (*request)(long request, uintptr_t a, uintptr_t b);
  /* Leaves a signal for host code, with every other register cleared. If that
   * returns, the signal frame at `sp` is resumed. */
  void (*run_host)(uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t function,
                   uintptr_t sp);
};

#endif
