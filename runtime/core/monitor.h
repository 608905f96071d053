/* What the core needs from a monitor. Each folder of monitors/ supplies both
 * tables; the core knows no more about it. */
#ifndef HIVE_MONITOR_H
#define HIVE_MONITOR_H

#include "abi.h"

#include <signal.h>

/* For the host half. The monitor checks whatever it is told about the thread.
 */
struct hive_monitor {
  const char *name;
  /* What this machine lacks for the monitor, or NULL. */
  const char *(*missing)(void);
  /* Creates the image's domains. They are destroyed with the process. */
  long (*create)(size_t page_size, size_t signal_frame_size);
  /* Runs a door's thunk, or else tail-calls __hive_enter_slowly. */
  void (*enter)(const struct hive_door *door, void *message);
  /* Continue a domain after a call out, and after a signal handler. */
  void (*resume)(void *message);
  void (*resume_signal)(size_t thread, uint64_t signal_mask);
  long (*request)(long request, uintptr_t a, uintptr_t b);
  /* The handler that the kernel is given for every signal. */
  void (*signal)(int number, siginfo_t *info, void *context);
};

/* For the trusted half. Ranges are whole pages, and errors are negated errno.
 */
struct hive_memory {
  /* Prepares the calling thread to have its accesses checked. */
  long (*check_thread)(void);
  /* Zeroed pages at an address that is free. */
  long (*map)(uintptr_t address, size_t size, unsigned party);
  /* The same, for a data stack: the gates give it to its owner as it grows. */
  long (*reserve)(uintptr_t address, size_t size);
  /* Discards pages. Nothing of their contents survives. */
  long (*unmap)(uintptr_t address, size_t size);
  /* Changes the owner of pages, and keeps their contents. */
  long (*assign)(uintptr_t address, size_t size, unsigned party);
  /* Swaps pages for new ones, copying the first `kept` bytes. The host's new
   * pages are open to every domain, which `assign` need not achieve. */
  long (*replace)(uintptr_t address, size_t size, size_t kept, unsigned party);
  /* Serves a request from trusted code, on the request stack. */
  long (*request)(long request, uintptr_t a, uintptr_t b);
  /* Leaves a signal for host code, with every other register cleared. If that
   * returns, the signal frame at `sp` is resumed. */
  void (*run_host)(uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t function,
                   uintptr_t sp);
};

extern const struct hive_monitor hive_mte_monitor;

#endif
