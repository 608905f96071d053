// What libc calls back runs in the instance that registered it, or not at all.
//
// RUN: %hive_cc -O2 -pthread %s -o %t
// RUN: %run %t | FileCheck %s --implicit-check-not=instance
// CHECK: instance 2 ends a thread
// CHECK-NEXT: instance 4 exits
// CHECK-NEXT: instance 2 exits

#include "Inputs/clients.h"

#include <pthread.h>
#include <semaphore.h>

PRI_VAR(client) static int name;
PRI_VAR(client) static char text[32];
PRI_VAR(client) static pthread_key_t key;

static sem_t go_on;

PRI_FUN(client) static void at_end(void) {
  printf("instance %d exits\n", name);
}

PRI_FUN(client) static void at_thread_end(void *value) {
  printf("instance %d ends a thread\n", name);
}

PRI_ENTRY(client) FILE *start(int number) {
  name = number;
  EXPECT(atexit(at_end) == 0 && pthread_key_create(&key, at_thread_end) == 0);
  FILE *stream = fmemopen(text, sizeof text, "w");
  fprintf(stream, "%d", number);
  return stream;
}

PRI_ENTRY(client) int read_text(void) { return text[0] - '0'; }
PRI_ENTRY(client) void set_value(void) { pthread_setspecific(key, &key); }

PRI_ENTRY(client) void *wait_inside(void *unused) {
  sem_wait(&go_on);
  return (void *)(long)name;
}

PRI_ENTRY(client) pthread_t spawn(void) {
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, wait_inside, NULL) == 0);
  return thread;
}

static hive_instance all[5];

static void *visit(void *unused) {
  use(all[2]);
  set_value();
  use(all[4]);
  return NULL;
}

int main(void) {
  // Numbers 2 and 4 get the memory of 1 and 3, whose streams are still open.
  FILE *streams[5];
  for (int i = 1; i <= 4; i++) {
    all[i] = fresh();
    streams[i] = start(i);
    if (i % 2)
      EXPECT(hive_destroy(all[i]) == 0);
  }
  fflush(NULL);
  EXPECT(ferror(streams[1]) && fclose(streams[1]) == EOF);
  EXPECT(hive_selected("client") == all[4] && read_text() == 4);
  use(all[2]);
  EXPECT(read_text() == 2);

  pthread_t thread;
  void *result;
  EXPECT(pthread_create(&thread, NULL, visit, NULL) == 0);
  EXPECT(pthread_join(thread, NULL) == 0);

  // A thread is a user as soon as it has been started.
  sem_init(&go_on, 0, 0);
  thread = spawn();
  FAILS(hive_destroy(all[2]), EBUSY);
  sem_post(&go_on);
  EXPECT(pthread_join(thread, &result) == 0 && result == (void *)2);
}
