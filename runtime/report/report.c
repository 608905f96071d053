/* The wording of reports. It reads no memory but the fault's and the program's
 * file, and runs with the host's rights, so it cannot show private data. */
#include "../core/report.h"

#include "ending.h"
#include "fault.h"
#include "options.h"
#include "output.h"
#include "stack.h"
#include "symbols.h"

#include <elf.h>
#include <signal.h>
#include <unistd.h>

static const struct kind {
  const char *name;
  const char *deed; /* What the actor did, unless print_deed knows better. */
} kinds[] = {
    [HIVE_TRAP_PRIVATE_CALL] = {"private-call",
                                "called a PRI_FUN from outside its domain"},
    [HIVE_TRAP_INVALID_FREE] =
        {"invalid-free", "freed an address that is not a block of its own"},
    [HIVE_TRAP_DOUBLE_FREE] = {"double-free",
                               "freed a block that is already free"},
    [HIVE_TRAP_BAD_DOOR] = {"bad-door",
                            "asked a gate for a door that it cannot take"},
    [HIVE_TRAP_BAD_RETURN] = {"bad-return",
                              "returned through a gate with no matching call"},
    [HIVE_TRAP_STACK_OVERFLOW] = {"stack-overflow", "ran out of stack"},
    [HIVE_TRAP_NO_DOMAIN] = {"no-domain",
                             "used a function that works only inside a domain"},
    [HIVE_TRAP_NO_RESOURCES] = {"out-of-resources",
                                "needed memory or a thread record that the "
                                "runtime could not get"},
    [HIVE_TRAP_BAD_POINTER] = {"bad-pointer",
                               "got an unsafe pointer or size from the host"},
    [HIVE_TRAP_BAD_JUMP] = {"bad-longjmp",
                            "called longjmp with a buffer that is corrupt, or "
                            "whose frame has ended"},
    [HIVE_TRAP_SMASHED_STACK] = {"stack-smashing",
                                 "overwrote the canary of a stack frame"},
    [HIVE_TRAP_BAD_SIZE] = {"bad-size",
                            "got a count that is negative or overflows"},
    [HIVE_TRAP_BAD_HANDLE] = {"bad-handle",
                              "got a handle that is forged, closed or of "
                              "another type"},
    [HIVE_TRAP_NO_INSTANCE] = {"no-instance",
                               "was entered before hive_select had chosen one "
                               "of its instances"},
    [HIVE_TRAP_STALE_INSTANCE] = {"stale-instance",
                                  "was entered, but the selected instance has "
                                  "been destroyed"},
    [HIVE_TRAP_INSTANCE_DENIED] = {"instance-denied",
                                   "was entered, but the selected instance is "
                                   "locked or closed to this thread"},
    [HIVE_TRAP_OUTSIDE_INSTANCE] = {"access-violation",
                                    "reached outside the running instance"},
    [HIVE_TRAP_DIVISION] = {"crash", "divided by zero"},
    [HIVE_TRAP_ABORT] = {"abort", "called abort, or failed an assertion"},
    [HIVE_TRAP_DISCARDED] = {"discarded",
                             "was reset after a fault, during a call that no "
                             "HIVE_ON_FAULT covers"},
    [HIVE_TRAP_BAD_CALL] = {"bad-call",
                            "called a pointer to data, or a function or system "
                            "call that no HIVE_ALLOW covers"},
    [HIVE_TRAP_BAD_OUTPUT] = {"bad-output",
                              "gave an output that its caller did not expect"},
    [HIVE_TRAP_BAD_TARGET] = {"bad-call",
                              "followed a code pointer that is corrupt, or "
                              "called a function as another type"},
    [HIVE_FAULT_ACCESS] = {"access-violation", NULL},
    [HIVE_FAULT_STEP] = {"single-step",
                         "was single-stepped by the program itself"},
    [HIVE_FAULT_CRASH] = {"crash", NULL},
};

_Static_assert(HIVE_TRAP_COUNT == HIVE_TRAP_BAD_TARGET + 1,
               "each trap needs a line in kinds[] and in docs/reports.md");

const char *__hive_kind_name(int kind) { return kinds[kind].name; }

static const char *signal_name(int number) {
  switch (number) {
  case SIGSEGV:
    return "SIGSEGV (a bad address)";
  case SIGBUS:
    return "SIGBUS (a misaligned or unbacked address)";
  case SIGILL:
    return "SIGILL (an illegal instruction)";
  case SIGFPE:
    return "SIGFPE (an arithmetic error)";
  case SIGTRAP:
    return "SIGTRAP (a trap instruction)";
  case SIGABRT:
    return "SIGABRT";
  default:
    return "a fatal signal";
  }
}

static const char *region_name(enum hive_region region) {
  switch (region) {
  case HIVE_REGION_GLOBAL:
    return "the variables";
  case HIVE_REGION_HEAP:
    return "the heap";
  case HIVE_REGION_TRANSFER:
    return "a transfer buffer";
  case HIVE_REGION_THREAD_LOCAL:
    return "the thread-local variables";
  case HIVE_REGION_DATA_STACK:
    return "a stack";
  case HIVE_REGION_CONTROL_STACK:
    return "a control stack";
  case HIVE_REGION_RUNTIME:
    return "the private memory";
  case HIVE_REGION_NONE:
    break;
  }
  return NULL;
}

static void print_deed(const struct hive_fault *fault) {
  if (fault->kind == HIVE_FAULT_ACCESS) {
    __hive_print("%s by ", fault->is_write ? "WRITE" : "READ");
    __hive_print_party(fault->actor);
    __hive_print(" of memory that belongs to ");
    __hive_print_party(fault->owner);
  } else {
    __hive_print_party(fault->actor);
    if (fault->kind == HIVE_FAULT_CRASH)
      __hive_print(" got %s", signal_name(fault->signal));
    else
      __hive_print(" %s", kinds[fault->kind].deed);
  }
  __hive_print(", in thread %d\n", gettid());
}

static void print_object(const struct hive_fault *fault) {
  bool is_call = fault->kind == HIVE_TRAP_PRIVATE_CALL;
  const char *region = is_call ? "the code" : region_name(fault->region);
  if (!region || !fault->address || (is_call && !fault->owner))
    return;

  __hive_print("0x%lx is ", fault->address);
  struct hive_symbol symbol;
  uintptr_t address = fault->in_template ? fault->in_template : fault->address;
  if (__hive_find_symbol(address, STT_OBJECT, &symbol)) {
    __hive_print("at offset %lu of '", address - symbol.start);
    __hive_print_name(symbol.name);
    __hive_print("', a %zu-byte variable of ", symbol.size);
  } else {
    __hive_print("in %s of ", fault->in_template ? "the variables" : region);
  }
  __hive_print_party(fault->owner);
  __hive_print("\n");
}

static void print_heading(const char *kind) {
  __hive_print("==%d==ERROR: Hive: %s", getpid(), kind);
}

void __hive_print_fault(const struct hive_fault *fault) {
  print_heading(kinds[fault->kind].name);
  if (fault->address || fault->kind == HIVE_FAULT_CRASH)
    __hive_print(" on address 0x%lx", fault->address);
  __hive_print("\n");
  print_deed(fault);

  if (__hive_options.symbolize)
    __hive_load_symbols();
  __hive_print_stack(fault);
  __hive_print("\n");
  print_object(fault);
}

void __hive_print_summary(const struct hive_fault *fault) {
  __hive_print("SUMMARY: Hive: %s", kinds[fault->kind].name);
  __hive_print_culprit();
  __hive_print("\n");
}

void hive_report(const struct hive_fault *fault) {
  if (fault->kind < 0 || fault->kind > HIVE_FAULT_CRASH)
    hive_report_error("crash", "the runtime's record of the fault is damaged");
  __hive_begin_report();
  __hive_print_fault(fault);
  __hive_print_summary(fault);
  __hive_end_report();
}

void hive_report_error(const char *kind, const char *detail) {
  __hive_begin_report();
  print_heading(kind);
  __hive_print("\n");
  __hive_print("%s\n", detail);
  __hive_print("SUMMARY: Hive: %s\n", kind);
  __hive_end_report();
}
