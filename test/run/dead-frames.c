// What a domain leaves on its stacks is not found by whoever runs next, and is
// gone before another thread gets the same addresses.
//
// RUN: %hive_cc -O1 -pthread -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O1 -pthread %s -o %t
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: %run %t | FileCheck %s
//
// PLAIN: host 1, domain 1
// CHECK: host 0, domain 0
// CHECK: same address 1, left over 0

#include "Inputs/secret.h"

#include <hive.h>
#include <pthread.h>
#include <stdint.h>

enum { AREA = 4096 };

static inline int holds_secret(const volatile char *area, int size) {
  for (int i = 0; i + 3 < size; i++)
    if (area[i] == 'A' && area[i + 1] == 'B' && area[i + 2] == 'C')
      return 1;
  return 0;
}

static uintptr_t last_frame;

__attribute__((noinline)) static int use_stack(int write) {
  char area[AREA];
  __asm__ volatile("" : : "r"(area) : "memory");
  last_frame = (uintptr_t)area;
  if (write)
    write_secret(area + AREA / 2);
  return holds_secret(area, AREA);
}

PRI_ENTRY(1) void *in_owner(void *write) {
  return use_stack(write != NULL) ? &last_frame : NULL;
}

PRI_ENTRY(2) int in_stranger(void) { return use_stack(0); }

static void *on_new_thread(void *write) {
  pthread_t thread;
  void *found;
  pthread_create(&thread, NULL, in_owner, write);
  pthread_join(thread, &found);
  return found;
}

int main(void) {
  in_owner("write");
  int host = use_stack(0);
  printf("host %d, domain %d\n", host, (in_owner("write"), in_stranger()));

  on_new_thread("write");
  uintptr_t first = last_frame;
  int left_over = on_new_thread(NULL) != NULL;
  printf("same address %d, left over %d\n", first == last_frame, left_over);
}
