// A signal handler can enter a domain whose reset its own thread is waiting for.
//
// RUN: %each_kind 'ordinary sandbox'

#include "Inputs/recovery.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static _Atomic int arrivals, handled, is_done;
static pthread_t first;

HIVE_HOST static void arrive(void) { arrivals++; }
HIVE_ALLOW(box, arrive);

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int spin(void) {
  arrive();
  while (!is_done)
    ;
  return 0;
}
PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int visit(void) { return 0; }
PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int fail(void) { return crash(); }

static void on_signal(int number) {
  visit();
  handled++;
}

static void *keep_spinning(void *unused) {
  while (!is_done)
    spin();
  return NULL;
}

static void *keep_signalling(void *unused) {
  while (!is_done) {
    int before = handled;
    pthread_kill(first, SIGUSR1);
    do
      usleep(20);
    while (handled == before && !is_done);
  }
  return NULL;
}

int main(void) {
  signal(SIGUSR1, on_signal);
  first = pthread_self();
  pthread_t spinner, signaller;
  EXPECT(pthread_create(&spinner, NULL, keep_spinning, NULL) == 0);
  EXPECT(pthread_create(&signaller, NULL, keep_signalling, NULL) == 0);
  for (int round = 0; round < 100; round++) {
    while (arrivals <= round)
      usleep(100);
    EXPECT(fail() == FAILED);
  }
  is_done = 1;
  pthread_join(spinner, NULL);
  pthread_join(signaller, NULL);
  EXPECT(handled);
}
