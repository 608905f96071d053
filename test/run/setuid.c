// setuid reaches a thread that is in a domain, even if libc created the caller.
//
// RUN: %hive_cc -O2 -pthread %s -o %t && %run %t

#include "Inputs/check.h"

#include <hive.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

static atomic_int inside, done;

PRI_ENTRY(1) void spin(void) {
  for (inside = 1; !done;)
    ;
}

static void set_ids(union sigval unused) {
  while (!inside)
    usleep(1000);
  EXPECT(setuid(getuid()) == 0 && setegid(getegid()) == 0);
  done = 1;
}

int main(void) {
  timer_t timer;
  struct sigevent event = {.sigev_notify = SIGEV_THREAD,
                           .sigev_notify_function = set_ids};
  struct itimerspec soon = {.it_value = {0, 1000000}};
  EXPECT(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
  EXPECT(timer_settime(timer, 0, &soon, NULL) == 0);
  spin();
}
