// Threads and the process can end inside a domain.
// RUN: %every_level %t -pthread %s

#include <assert.h>
#include <hive.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 300 };

PRI_VAR(1) static int departures;

PRI_ENTRY(1) void *end_thread(void *result) {
  departures++;
  pthread_exit(result);
}

PRI_ENTRY(1) void report(void) { printf("%d departures\n", departures); }

PRI_ENTRY(1) void end_process(void) { exit(departures != THREADS); }

int main(void) {
  for (int i = 0; i < THREADS; i++) {
    pthread_t thread;
    void *result;
    assert(pthread_create(&thread, NULL, end_thread, &thread) == 0);
    assert(pthread_join(thread, &result) == 0 && result == &thread);
  }

  atexit(report);
  end_process();
  abort();
}
