// A fatal signal in a domain writes no core file, which would hold its registers.
//
// REQUIRES: core-files && (pku || (mte && arm-vm))
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir
// RUN: %compare debug default

#include "Inputs/attempts.h"

#include <signal.h>
#include <sys/resource.h>

static volatile int *is_inside;

PRI_ENTRY(1) void spin(void) {
  for (;;)
    *is_inside = 1;
}

static bool dump_core(char *secret) {
  is_inside = mmap(NULL, PAGE, WRITABLE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  EXPECT(!setrlimit(RLIMIT_CORE, &(struct rlimit){16 * PAGE, 16 * PAGE}));
  EXPECT(signal(SIGABRT, SIG_DFL) != SIG_ERR);
  pid_t child = fork();
  if (!child)
    spin();
  while (!*is_inside)
    usleep(1000);
  kill(child, SIGABRT);
  return WCOREDUMP(status_of(child));
}

static void try_all(char *secret, bool is_first) {
  if (is_first)
    TRY(dump_core);
}
