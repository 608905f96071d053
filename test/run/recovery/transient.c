// Nothing of one call is left for the next, in any thread, however it ended.
//
// RUN: %each_kind 'transient transient-sandbox all-flags'
// RUN: %hive_cc -O2 -pthread -Wno-hive-escape %s -o %t.persistent
// RUN: %run %t.persistent leak | FileCheck %s
// CHECK: variable 1, thread-local 1, heap 1

#include "Inputs/recovery.h"

#include <pthread.h>
#include <setjmp.h>

enum { VARIABLE = 1, LOCAL = 2, HEAP = 4, LARGE = 8 };

PRI_VAR(box) static int variable, large[50000];
PRI_VAR(box) static _Thread_local int local;
PRI_VAR(box) static char *volatile kept;

static jmp_buf away;
static pthread_barrier_t both_inside;

PRI_ENTRY(box) int visit(int uses_heap, int (*meanwhile)(void)) {
  int found = (variable ? VARIABLE : 0) | (large[40000] ? LARGE : 0);
  variable = large[40000] = 1;
  if (uses_heap) {
    found |= (local ? LOCAL : 0) | (kept && *kept ? HEAP : 0);
    local = 1;
    kept = strdup("secret");
  }
  return meanwhile ? meanwhile() + 100 * found : found;
}

HIVE_HOST static int enter_again(void) { return visit(1, NULL); }
HIVE_HOST static int jump_away(void) { longjmp(away, 1); }
HIVE_HOST static int meet(void) {
  pthread_barrier_wait(&both_inside);
  return 0;
}
HIVE_ALLOW(box, enter_again);
HIVE_ALLOW(box, jump_away);
HIVE_ALLOW(box, meet);

static void *run(void *instance) {
  if (instance)
    hive_select((hive_instance)instance);
  for (int i = 0; i < 50; i++)
    EXPECT(visit(i % 2, meet) == 0);
  return NULL;
}

int main(int argc, char **argv) {
  hive_instance instance = open_box();
  EXPECT(visit(1, NULL) == 0);
  int found = visit(1, NULL);
  printf("variable %d, thread-local %d, heap %d\n", !!(found & VARIABLE),
         !!(found & LOCAL), !!(found & HEAP));
  if (IS("leak"))
    return 0;
  EXPECT(found == 0 && visit(0, NULL) == 0 && visit(0, NULL) == 0);

  // A call within a call is part of it.
  EXPECT(visit(1, enter_again) == (VARIABLE | LOCAL | HEAP | LARGE));
  if (!setjmp(away))
    visit(1, jump_away);
  EXPECT(visit(1, NULL) == 0);

  pthread_t thread;
  pthread_barrier_init(&both_inside, NULL, 2);
  pthread_create(&thread, NULL, run, (void *)instance);
  run((void *)instance);
  pthread_join(thread, NULL);
  if (!instance)
    EXPECT(hive_create("box") == 0 && errno == EINVAL);
}
