// 1,000 instances live at once, with several threads among them, and the monitor
// is called only to change GPT.
//
// RUN: %hive_cc -O2 -pthread -I%src %s -o %t
// RUN: %run %t

#include "../instances/Inputs/clients.h"
#include "Inputs/usage.h"

#include <pthread.h>

enum { COUNT = 1000, THREADS = 4, TAGS = 13 };

static hive_instance all[COUNT];

PRI_VAR(client) static int *name;
PRI_VAR(client) static _Atomic int visits;

PRI_ENTRY(client) void set_name(int value) { *(name = malloc(32)) = value; }
PRI_ENTRY(client) int count_visits(void) { return visits; }
PRI_ENTRY(client) int visit(void) {
  visits++;
  return *name;
}

static void *go_round(void *start) {
  for (long n = 0; n < COUNT; n++) {
    long i = ((long)start + n) % COUNT;
    use(all[i]);
    EXPECT(visit() == i);
  }
  return NULL;
}

int main(void) {
  for (int i = 0; i < COUNT; i++) {
    all[i] = fresh();
    set_name(i);
  }
  EXPECT(usage().gpts == (COUNT + TAGS - 1) / TAGS);

  pthread_t threads[THREADS];
  for (long i = 0; i < THREADS; i++)
    EXPECT(!pthread_create(&threads[i], NULL, go_round, (void *)(i * 250)));
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);

  uint64_t before = usage().gpt_switches;
  for (int i = 0; i < COUNT; i++) {
    use(all[i]);
    EXPECT(count_visits() == THREADS);
  }
  EXPECT(usage().gpt_switches - before == usage().gpts);
}
