/* What the trusted half says about a fault, and the host half prints. */
#ifndef HIVE_REPORT_H
#define HIVE_REPORT_H

#include "abi.h"
#include "unwind.h"

#include <stdbool.h>

enum hive_fault_kind {
  /* Values below HIVE_TRAP_COUNT are the HIVE_TRAP_* reasons. */
  HIVE_FAULT_ACCESS = HIVE_TRAP_COUNT, /* `actor` touched `owner`'s memory. */
  HIVE_FAULT_STEP,                     /* A debug trap inside a domain. */
  HIVE_FAULT_CRASH, /* Any other fatal `signal` inside a domain. */
};

enum hive_region {
  HIVE_REGION_NONE, /* The host's, or unmapped. */
  HIVE_REGION_GLOBAL,
  HIVE_REGION_HEAP,
  HIVE_REGION_TRANSFER,
  HIVE_REGION_THREAD_LOCAL,
  HIVE_REGION_DATA_STACK,
  HIVE_REGION_CONTROL_STACK,
  HIVE_REGION_RUNTIME,
};

#define HIVE_MAX_FRAMES 48
#define HIVE_MAX_HOST_STACKS 16

/* It holds addresses only, never the contents of private memory or registers.
 */
struct hive_fault {
  int kind, signal;
  unsigned actor, owner; /* Parties. */
  enum hive_region region;
  bool is_write;
  uintptr_t address;     /* 0 if the kind has none. */
  uintptr_t in_template; /* Its place there, if it is an instance's variable. */
  /* The pc, then return addresses. The host unwinds its own frames: each 0
   * stands for those from the next of `host_stacks` back to a gate. */
  unsigned depth, host_stack_count;
  uintptr_t frames[HIVE_MAX_FRAMES];
  struct hive_frame host_stacks[HIVE_MAX_HOST_STACKS];
};

/* Reads HIVE_OPTIONS. Called once, at start-up. */
void hive_read_options(void);

/* Prints the report and ends the process. Runs in the host, from a signal. */
_Noreturn void hive_report(const struct hive_fault *fault);

/* The same for a failure with no stack: "ERROR: Hive: <kind>", then `detail`.
 */
_Noreturn void hive_report_error(const char *kind, const char *detail);

#endif
