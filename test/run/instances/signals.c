// Signals keep their order across changes of instance, and a handler may be the
// first to use a thread-local.
//
// RUN: %hive_cc -O2 -pthread %s -o %t
// RUN: %run %t

#define _GNU_SOURCE
#include "Inputs/clients.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { BURSTS = 30, BURST = 6 };

static atomic_int received;

PRI_VAR(client) static _Thread_local int calls;

PRI_ENTRY(client) void note(int value) {
  EXPECT(value == received && calls++ == value % BURST);
  received++;
}

PRI_ENTRY(client) void work(int allocates) {
  void *volatile block = allocates ? malloc(5000) : NULL;
  free(block);
}

static void on_signal(int number, siginfo_t *info, void *context) {
  note(info->si_value.sival_int);
}

static atomic_int bursts_wanted;

static void *send_bursts(void *unused) {
  for (int value = 0; value < BURSTS * BURST; value++) {
    while (value / BURST >= bursts_wanted)
      usleep(200);
    EXPECT(sigqueue(getpid(), SIGRTMIN + 2, (union sigval){value}) == 0);
  }
  return NULL;
}

int main(void) {
  struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO};
  EXPECT(sigaction(SIGRTMIN + 2, &action, NULL) == 0);
  sigset_t all, old;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &old);
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, send_bursts, NULL) == 0);
  pthread_sigmask(SIG_SETMASK, &old, NULL);

  for (int burst = 1; burst <= BURSTS; burst++) {
    fresh();
    for (bursts_wanted = burst; received < burst * BURST;)
      work(burst % 2);
  }
  EXPECT(pthread_join(thread, NULL) == 0);
}
