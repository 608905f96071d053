// Cleanup handlers run in order, each in its own domain, however a thread ends.
//
// RUN: %hive_cc -O2 -pthread -DHIVE_DISABLE %s -o %t && %run %t
// RUN: %hive_cc -O0 -pthread %s -o %t && %run %t
// RUN: %hive_cc -O2 -pthread %s -o %t && %run %t
// RUN: %hive_cc -O2 -pthread -fexceptions %s -o %t && %run %t
// RUN: %hive_cc -O2 -pthread -static %s -o %t && %run %t

#include "Inputs/check.h"

#include <hive.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum ending { RETURN, EXIT, CANCEL, CANCEL_AT_ONCE };

static enum ending ending;
static atomic_int waiting;
static char order[8];

// The letter is in the frame of whoever pushed this.
static void note(void *letter) { order[strlen(order)] = *(char *)letter; }

static void end(void) {
  if (ending == RETURN)
    return;
  if (ending == EXIT)
    pthread_exit(order);
  if (ending == CANCEL_AT_ONCE)
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
  for (waiting = 1;; (void)waiting)
    if (ending == CANCEL)
      pause();
}

#define WITH_CLEANUP(name, call)                                               \
  char letter = name;                                                          \
  pthread_cleanup_push(note, &letter);                                         \
  call;                                                                        \
  pthread_cleanup_pop(1)

PRI_ENTRY(1) void innermost(void) { WITH_CLEANUP('a', end()); }
void callback(void) { WITH_CLEANUP('b', innermost()); }
PRI_ENTRY(2) void second(void) { WITH_CLEANUP('c', callback()); }
PRI_FUN(1) static void deeper(void) { WITH_CLEANUP('d', second()); }
PRI_ENTRY(1) void first(void) { WITH_CLEANUP('e', deeper()); }

static void *start(void *unused) {
  WITH_CLEANUP('f', first());
  return order;
}

int main(void) {
  for (ending = RETURN; ending <= CANCEL_AT_ONCE; ending++) {
    pthread_t thread;
    void *result;
    memset(order, 0, sizeof order);
    waiting = 0;
    EXPECT(pthread_create(&thread, NULL, start, NULL) == 0);
    if (ending >= CANCEL) {
      while (!waiting)
        usleep(1000);
      pthread_cancel(thread);
    }
    EXPECT(pthread_join(thread, &result) == 0);
    EXPECT(result == (ending >= CANCEL ? PTHREAD_CANCELED : order));
    EXPECT(strcmp(order, "abcdef") == 0);
  }
}
