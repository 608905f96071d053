// An instance starts a thread on a host function that it also calls by name.
//
// RUN: %hive_cc -O2 -pthread -DHOST -c %s -o %t.host.o
// RUN: %hive_cc -O2 -pthread %s %t.host.o -o %t && %run %t

#include <hive.h>
#include <pthread.h>

void *work(void *argument);

#ifdef HOST
void *work(void *argument) { return (char *)argument + 1; }
#else
HIVE_DOMAIN(client, HIVE_INSTANCES);

PRI_ENTRY(client) long run(void) {
  pthread_t thread;
  void *result;
  if (pthread_create(&thread, NULL, work, work((void *)40)) ||
      pthread_join(thread, &result))
    return 0;
  return (long)result;
}

int main(void) {
  hive_select(hive_create("client"));
  return run() != 42;
}
#endif
