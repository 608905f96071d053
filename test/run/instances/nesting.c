// Instances nest, more deeply than there are tags, and jumps cross them.
//
// RUN: %hive_cc -O2 -pthread %s -o %t
// RUN: %run %t

#include "Inputs/clients.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

HIVE_DOMAIN(second, HIVE_INSTANCES);

enum { COUNT = 40, DEPTH = 300 };

static hive_instance all[COUNT];
static sigjmp_buf target;
static void (*at_bottom)(void);

struct result {
  long words[40];
};

PRI_VAR(client) static int name;
PRI_VAR(second) static int visits;

PRI_ENTRY(client) void set_name(int value) { name = value; }
PRI_ENTRY(client) void jump_from_inside(void) { siglongjmp(target, 7); }
PRI_ENTRY(client) struct result descend(int depth);

HIVE_HOST static struct result go_on(int depth) {
  if (depth == DEPTH) {
    if (at_bottom)
      at_bottom();
    return (struct result){{0}};
  }
  use(all[depth % COUNT]);
  return descend(depth);
}

PRI_ENTRY(second) struct result by_way_of_second(int depth) {
  visits++;
  return go_on(depth);
}

PRI_ENTRY(second) int count_visits(void) { return visits; }

PRI_ENTRY(client) struct result descend(int depth) {
  volatile char frame[300];
  frame[depth] = (char)name;
  errno = depth;
  struct result result = (depth % 3 ? go_on : by_way_of_second)(depth + 1);
  EXPECT(name == depth % COUNT && frame[depth] == name);
  result.words[name]++;
  return result;
}

PRI_ENTRY(client) int catch_jump(void) {
  volatile char frame[100] = {1};
  int value = sigsetjmp(target, 1);
  if (!value)
    go_on(DEPTH - 2 * COUNT);
  return value * 1000 + name + frame[0];
}

static void jump_from_host(void) { siglongjmp(target, 7); }
static void jump_from_handler(int number) { siglongjmp(target, 7); }

PRI_ENTRY(client) void spin_until_alarm(void) {
  ualarm(20000, 0);
  for (volatile int forever = 1; forever;)
    ;
}

// A thread that an instance starts runs in it.
PRI_FUN(client) static void *read_name(void *to) {
  *(int *)to = name;
  return NULL;
}

PRI_ENTRY(client) int name_from_thread(void) {
  int result = -1;
  pthread_t thread;
  use(all[0]);
  EXPECT(pthread_create(&thread, NULL, read_name, &result) == 0);
  go_on(DEPTH - COUNT);
  EXPECT(pthread_join(thread, NULL) == 0);
  return result;
}

int main(void) {
  use(hive_create("second"));
  for (int i = 0; i < COUNT; i++) {
    all[i] = fresh();
    set_name(i);
  }
  struct result result = go_on(0);
  for (int i = 0; i < COUNT; i++)
    EXPECT(result.words[i] == DEPTH / COUNT + (i < DEPTH % COUNT));
  EXPECT(count_visits() == DEPTH / 3);

  use(all[9]);
  EXPECT(name_from_thread() == 9);

  signal(SIGALRM, jump_from_handler);
  void (*jumps[])(void) = {jump_from_host, jump_from_inside, spin_until_alarm};
  for (int i = 0; i < 3; i++) {
    at_bottom = jumps[i];
    use(all[5]);
    EXPECT(catch_jump() == 7000 + 5 + 1);
    if (!sigsetjmp(target, 1))
      go_on(DEPTH - COUNT);
  }

  // No call is left behind.
  for (int i = 0; i < COUNT; i++)
    EXPECT(hive_destroy(all[i]) == 0);
}
