// Threads share the cores while in a domain, and a timer's signals reach them
// there. Each keeps its vector registers and its rounding mode throughout.
//
// RUN: %hive_cc -O2 -frounding-math -pthread %s -o %t
// RUN: %run %t

#include "../Inputs/check.h"

#include <fenv.h>
#include <hive.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>

enum { THREADS = 4, SIGNALS = 40 };

static _Atomic int signals, inside;

PRI_ENTRY(2) double third(double x) { return x / 3; }

static void on_timer(int number) {
  int mode = fegetround();
  fesetround(FE_TOWARDZERO);
  EXPECT(third(9) == 3);
  fesetround(mode);
  signals += inside == THREADS;
}

// Makes no call, so it leaves the Realm only when it is interrupted.
PRI_ENTRY(1) double spin(double seed) {
  double first = seed / 3;
  inside++;
  while (signals < SIGNALS) {
    __asm__ volatile("" : "+w"(seed), "+w"(first));
    if (seed / 3 != first)
      return 0;
  }
  return first;
}

static void *run(void *number) {
  fesetround((long)number % 2 ? FE_UPWARD : FE_DOWNWARD);
  volatile double seed = 1 + 3.0 * (double)(long)number;
  feclearexcept(FE_ALL_EXCEPT);
  double result = spin(seed);
  EXPECT(fetestexcept(FE_INEXACT));
  EXPECT(result == seed / 3);
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_timer}, NULL);
  for (long i = 0; i < THREADS; i++)
    EXPECT(pthread_create(&threads[i], NULL, run, (void *)i) == 0);
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  pthread_sigmask(SIG_BLOCK, &alarm, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 20000}, {0, 20000}}, NULL);
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
}
