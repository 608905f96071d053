// A handler gets all of a signal's information, but for addresses in a domain.
//
// RUN: %hive_cc -O2 -D_GNU_SOURCE -DHIVE_DISABLE %s -o %t.plain
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: %hive_cc -O2 -D_GNU_SOURCE %s -o %t && %run %t | FileCheck %s
//
// PLAIN: trap 1, code 1
// CHECK: trap 0, code 0

#include "Inputs/check.h"

#include <hive.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static sigjmp_buf back;
static siginfo_t seen;
static volatile sig_atomic_t inside = 1;

static void note(int number, siginfo_t *info, void *context) {
  seen = *info;
  if (inside)
    siglongjmp(back, 1);
}

#define CATCH(statement)                                                       \
  if (!sigsetjmp(back, 1)) {                                                   \
    statement;                                                                 \
    EXPECT(!"a signal");                                                       \
  }

PRI_ENTRY(1) void trap(void) { __builtin_trap(); }
PRI_ENTRY(1) void write_to(volatile char *address) { *address = 0; }

PRI_FUN(1) static void helper(void) {}
PRI_ENTRY(1) void write_code(void) { write_to((char *)helper); }

PRI_ENTRY(1) void spin(void) {
  for (;;)
    inside = 1;
}

void trap_in_host(void) { __builtin_trap(); }
PRI_ENTRY(1) void call_out(void) { trap_in_host(); }

int main(void) {
  struct sigaction action = {.sa_sigaction = note, .sa_flags = SA_SIGINFO};
  const int numbers[] = {SIGILL, SIGTRAP, SIGSEGV, SIGUSR1};
  for (int i = 0; i < 4; i++)
    EXPECT(sigaction(numbers[i], &action, NULL) == 0);

  CATCH(trap());
  EXPECT(seen.si_code > 0);
  printf("trap %d, ", seen.si_addr != NULL);
  CATCH(write_code());
  EXPECT(seen.si_signo == SIGSEGV);
  printf("code %d\n", seen.si_addr != NULL);

  CATCH(call_out());
  EXPECT(seen.si_addr != NULL);

  char *page = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CATCH(write_to(page + 7));
  EXPECT(seen.si_addr == page + 7 && seen.si_code == SEGV_ACCERR);

  CATCH(sigqueue(getpid(), SIGUSR1, (union sigval){.sival_int = 5}));
  EXPECT(seen.si_code == SI_QUEUE && seen.si_pid == getpid());
  EXPECT(seen.si_value.sival_int == 5);

  timer_t timer;
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL,
                           .sigev_signo = SIGUSR1,
                           .sigev_value.sival_int = 6};
  struct itimerspec often = {{0, 10000000}, {0, 10000000}};
  inside = 0;
  EXPECT(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
  EXPECT(timer_settime(timer, 0, &often, NULL) == 0);
  CATCH(spin());
  inside = 0;
  EXPECT(seen.si_code == SI_TIMER && seen.si_value.sival_int == 6);
}
