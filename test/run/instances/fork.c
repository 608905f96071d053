// The child of a fork has every instance, and none of the other threads' calls.
//
// No fork copies a Realm; see run/cca/fork.c.
// UNSUPPORTED: cca
// RUN: %hive_cc -O2 -pthread %s -o %t
// RUN: %run %t

#include "Inputs/clients.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 14 };

static hive_instance all[THREADS + 1];
static atomic_int arrived, is_over;

PRI_VAR(client) static int name;

PRI_ENTRY(client) int add(int more) { return name += more; }

PRI_ENTRY(client) void stay(void) {
  for (arrived++; !is_over;)
    ;
}

PRI_ENTRY(client) pid_t fork_inside(void) {
  volatile int frame[2] = {name};
  pid_t child = fork();
  EXPECT(frame[name >> 8] == THREADS && name == THREADS);
  if (!child)
    FAILS(hive_destroy(all[THREADS]), EBUSY);
  return child;
}

static void *work(void *instance) {
  use(*(hive_instance *)instance);
  stay();
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i <= THREADS; i++) {
    all[i] = fresh();
    add(i);
  }
  for (int i = 0; i < THREADS; i++)
    EXPECT(pthread_create(&threads[i], NULL, work, &all[i]) == 0);
  while (arrived < THREADS)
    usleep(1000);

  pid_t child = fork_inside();
  int status = 0;
  EXPECT(!child || waitpid(child, &status, 0) == child);
  is_over = 1;
  for (int i = 0; child && i < THREADS; i++)
    EXPECT(pthread_join(threads[i], NULL) == 0);
  for (int i = 0; i <= THREADS; i++) {
    use(all[i]);
    EXPECT(add(100) == i + 100 && hive_destroy(all[i]) == 0);
  }
  return status != 0;
}
