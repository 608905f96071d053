// Instances with the same tag are in different GPTs, and as closed to each other
// as any. That goes for their stacks and contexts, which lie in a thread's lane.
//
// RUN: %hive_cc -O2 -pthread -Wno-hive-escape -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 -pthread -Wno-hive-escape %s -o %t
// RUN: %run %t counts
// RUN: %run %t nested
// RUN: %stopped %t variable | FileCheck %s
// RUN: %stopped %t heap | FileCheck %s
// RUN: %stopped %t paused-stack | FileCheck %s
// RUN: %stopped %t running-stack | FileCheck %s
// RUN: not %run %t context 2>&1 | FileCheck %s
//
// CHECK: ERROR: Hive: access-violation on address
// CHECK-NEXT: domain client reached outside the running instance

#include "../Inputs/secret.h"
#include "../instances/Inputs/clients.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

enum { TAGS = 13, GROUPS = 4, COUNT = TAGS * GROUPS };

static char **argv;
static hive_instance all[COUNT];
static char *_Atomic target;

PRI_VAR(client) static char variable[SECRET_SIZE];

PRI_ENTRY(client) unsigned own_tag(void) {
  uintptr_t x18 = 0;
#ifndef HIVE_DISABLE
  __asm__("mov %0, x18" : "=r"(x18));
#endif
  return x18 >> 56;
}

PRI_ENTRY(client) void thief(const char *secret) { steal(secret); }

HIVE_HOST static void *rob(void *unused) {
  while (!target)
    ;
  use(all[TAGS]);
  thief(target);
  exit(0);
}

PRI_ENTRY(client) void victim(void) {
  char frame[SECRET_SIZE];
  char *secret = IS("variable") ? variable
                 : IS("heap")   ? malloc(SECRET_SIZE)
                                : frame;
  write_secret(secret);
  bool stays_inside = IS("running-stack") || IS("context");
  // errno is in the context, which is the last 64 bytes of the lane.
  target = IS("context") ? (char *)((uintptr_t)&errno & -16) : secret;
  while (stays_inside && target)
    ;
  rob(NULL);
}

// Enters each, and returns how many took the thread to another GPT.
static int misses(int first, int count) {
  uint64_t before = counters().misses;
  for (int i = first; i < first + count; i++) {
    use(all[i]);
    own_tag();
  }
  return (int)(counters().misses - before);
}

static void counts(void) {
  unsigned tags[COUNT];
  for (int i = 0; i < COUNT; i++) {
    use(all[i]);
    tags[i] = own_tag();
    for (int j = 0; j < i; j++)
      EXPECT((tags[i] == tags[j]) == (i % TAGS == j % TAGS));
  }
  EXPECT(misses(0, TAGS) == 1);
  EXPECT(misses(0, TAGS) == 0);
  EXPECT(misses(0, COUNT) == GROUPS - 1);
  EXPECT(counters().preemptions == 0);

  // A new instance takes the place of one that has gone.
  EXPECT(hive_destroy(all[3]) == 0);
  all[3] = fresh();
  EXPECT(own_tag() == tags[3] && misses(0, TAGS) == 0);
}

PRI_ENTRY(client) int nest(int depth);

HIVE_HOST static int go_deeper(int depth) {
  use(all[depth * 7 % COUNT]);
  return nest(depth);
}

// Each frame survives calls in other groups, and grows again after them.
PRI_ENTRY(client) int nest(int depth) {
  volatile char frame[300];
  frame[0] = frame[299] = (char)depth;
  int sum = depth ? go_deeper(depth - 1) : 0;
  volatile char more[5000 + depth];
  more[0] = frame[0];
  EXPECT(more[0] == frame[299]);
  return sum + more[0];
}

int main(int argc, char **arguments) {
  argv = arguments;
  for (int i = 0; i < COUNT; i++)
    all[i] = fresh();
  if (IS("counts")) {
    counts();
  } else if (IS("nested")) {
    EXPECT(go_deeper(100) == 5050);
  } else {
    pthread_t thread;
    if (IS("running-stack") || IS("context"))
      EXPECT(pthread_create(&thread, NULL, rob, NULL) == 0);
    use(all[0]);
    victim();
  }
}
