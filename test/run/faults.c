// Faults that are no violation: the program's handler runs if it has one, a
// crash in a domain is reported, and one in the host is left as it was.
//
// RUN: %hive_cc -O1 %s -o %t
// RUN: not %run %t domain 2>&1 | FileCheck %s --check-prefix=DOMAIN
// RUN: not %run %t data 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// RUN: not %run %t private 2>&1 | FileCheck %s --check-prefix=PRIVATE
// RUN: not --crash %run %t host 2>&1 | not grep Hive
// RUN: %run %t domain handled
// RUN: %run %t host handled
//
// An old kernel has nowhere to put the signal's frame.
// RUN: %if pku && old-kernel %{ not --crash %run %t control %} %else %{ \
// RUN:   not %run %t control 2>&1 | FileCheck %s --check-prefix=OVERFLOW %}
//
// A violation is fatal even with a handler, and with every signal blocked.
// RUN: not %run %t violation handled 2>&1 | FileCheck %s --check-prefix=VIOLATION
//
// DOMAIN: ERROR: Hive:
// DOMAIN: crash_in_domain
// DOMAIN: main
// OVERFLOW: ERROR: Hive: stack-overflow
// PRIVATE: ERROR: Hive:
// PRIVATE: inner
// VIOLATION: ERROR: Hive: access-violation

#include <hive.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static volatile int *volatile null;
PRI_VAR(1) static volatile int private;

PRI_ENTRY(1) int crash_in_domain(void) { return *null; }
PRI_ENTRY(1) volatile int *where(void) { return &private; }

PRI_FUN(1) static int inner(void) { return 0; }
PRI_ENTRY(1) int (*inner_address(void))(void) { return inner; }

PRI_ENTRY(1) void fill_control_stack(void) {
  if (!null)
    fill_control_stack();
  private = 1;
}

PRI_ENTRY(1) void fill_data_stack(void) {
  volatile char frame[1 << 16];
  __asm__ volatile("" : : "r"(frame));
  if (!null)
    fill_data_stack();
  frame[0] = 1;
}

static void handler(int number) { _exit(0); }

int main(int argc, char **argv) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  if (argc > 2)
    signal(SIGSEGV, handler);
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, NULL);

  if (strcmp(argv[1], "domain") == 0)
    crash_in_domain();
  if (strcmp(argv[1], "control") == 0)
    fill_control_stack();
  if (strcmp(argv[1], "data") == 0)
    fill_data_stack();
  if (strcmp(argv[1], "private") == 0)
    return inner_address()();
  if (strcmp(argv[1], "violation") == 0)
    return *where();
  return *null + 1;
}
