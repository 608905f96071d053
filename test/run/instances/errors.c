// Misuse gets a clear error, and damages nothing.
//
// RUN: %hive_cc -O2 -pthread %s -o %t
// RUN: %run %t handles
// RUN: %run %t busy
// RUN: %run %t memory
//
// RUN: not %run %t unselected 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: not %run %t new-thread 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: ERROR: Hive: no-instance
// NONE-NEXT: domain client was entered before hive_select
// NONE: in add
//
// RUN: not %run %t stale 2>&1 | FileCheck %s --check-prefix=STALE
// STALE: ERROR: Hive: stale-instance
//
// RUN: not %run %t overflow 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// OVERFLOW: ERROR: Hive: stack-overflow

#include "Inputs/clients.h"

#include <pthread.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <sys/resource.h>

PRI_VAR(client) static int sum;
PRI_VAR(client) static char ballast[4000];

PRI_ENTRY(client) int add(int more) { return sum += more + ballast[more]; }
PRI_ENTRY(client) void call(void (*callback)(void)) { callback(); }
PRI_ENTRY(single) void ordinary(void) {}

PRI_ENTRY(client) int can_allocate(size_t size) {
  void *volatile block = malloc(size);
  EXPECT(block || errno == ENOMEM);
  free(block);
  return block != NULL;
}

PRI_ENTRY(client) int can_transfer(void) {
  return hive_transfer_alloc(1) || errno != ENOTSUP;
}

PRI_ENTRY(client) int recurse(int depth) {
  volatile char frame[5000];
  frame[depth % 5000] = 1;
  return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

static void handles(void) {
  EXPECT(!hive_create("nobody") && errno == ENOENT);
  EXPECT(!hive_create("single") && errno == EINVAL);
  EXPECT(!hive_create(NULL) && errno == EINVAL);
  EXPECT(!hive_selected("client"));

  hive_instance old = fresh();
  EXPECT(hive_destroy(old) == 0);
  hive_instance now = fresh();
  EXPECT(now != old && add(1) == 1);
  FAILS(hive_select(old), ESTALE);
  FAILS(hive_destroy(old), ESTALE);
  FAILS(hive_set_quota(old, 1), ESTALE);
  FAILS(hive_own(old), ESTALE);
  FAILS(hive_select(0), EINVAL);
  FAILS(hive_destroy(0), EINVAL);
  for (int bit = 0; bit < 64; bit++)
    EXPECT(hive_select(now ^ 1UL << bit) == -1 &&
           hive_destroy(now ^ 1UL << bit) == -1);
  EXPECT(hive_selected("client") == now && add(1) == 2);
  EXPECT(!can_transfer() && counters().instances == 1);
}

static hive_instance used;
static jmp_buf escape;

static void *try_to_destroy(void *unused) {
  FAILS(hive_destroy(used), EBUSY);
  return NULL;
}

static void in_another_thread(void *(*routine)(void *)) {
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, routine, NULL) == 0);
  EXPECT(pthread_join(thread, NULL) == 0);
}

static void while_inside(void) {
  try_to_destroy(NULL);
  in_another_thread(try_to_destroy);
}

static void jump_out(void) { longjmp(escape, 1); }
static void end_thread(void) { pthread_exit(NULL); }

static void *end_inside(void *unused) {
  use(used);
  call(end_thread);
  abort();
}

// A call that never returns has ended all the same.
static void busy(void) {
  used = fresh();
  EXPECT(add(1) == 1);
  call(while_inside);
  EXPECT(add(1) == 2);
  if (!setjmp(escape))
    call(jump_out);
  in_another_thread(end_inside);
  EXPECT(hive_destroy(used) == 0);
}

static void memory(void) {
  hive_instance first = fresh(), last = 0;
  EXPECT(add(1) == 1);
  EXPECT(!can_allocate(-1UL) && !can_allocate(1UL << 40));

  // An emulator keeps this limit for itself.
  struct rlimit limit, before;
  EXPECT(getrlimit(RLIMIT_AS, &before) == 0);
  limit = (struct rlimit){1 << 20, before.rlim_max};
  EXPECT(setrlimit(RLIMIT_AS, &limit) == 0);
  if (mmap(NULL, 1 << 20, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
      MAP_FAILED) {
    for (hive_instance next; (next = hive_create("client"));)
      last = next;
    EXPECT(errno == ENOMEM && !can_allocate(1 << 20));
    EXPECT(hive_destroy(last) == 0 && hive_create("client"));
  }
  EXPECT(setrlimit(RLIMIT_AS, &before) == 0);
  fresh();
  use(first);
  EXPECT(add(1) == 2 && can_allocate(1 << 20));
}

static void *enter(void *unused) {
  add(1);
  return NULL;
}

int main(int argc, char **argv) {
  if (IS("handles"))
    handles();
  if (IS("busy"))
    busy();
  if (IS("memory"))
    memory();
  if (IS("unselected") && hive_create("client"))
    add(1);
  if (IS("new-thread") && fresh())
    in_another_thread(enter);
  if (IS("stale") && hive_destroy(fresh()) == 0 && hive_create("client"))
    add(1);
  if (IS("overflow") && fresh())
    recurse(0);
}
