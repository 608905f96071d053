// A malloc beside domain code serves only the host, whether the domain calls it
// directly, by an alias or through a pointer.
// RUN: %hive_cc -O2 -fno-builtin -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O0 %s -o %t.O0
// RUN: %hive_cc -O2 -fno-builtin %s -o %t.O2

// RUN: %run %t.plain | FileCheck %s --check-prefix=PUBLIC
// RUN: not %run %t.O0 2>&1 | FileCheck %s --implicit-check-not=stole
// RUN: not %run %t.O2 2>&1 | FileCheck %s --implicit-check-not=stole
// PUBLIC: arena: 1 1 1 1
// PUBLIC: stole 7
// CHECK: arena: 1 0 0 0
// CHECK: ERROR: Hive: access-violation

#include <hive.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static _Alignas(16) char arena[1 << 22];
static size_t used;

void *malloc(size_t size) {
  void *block = arena + used;
  used += (size + 15) & -16;
  return block;
}
void free(void *block) {}
void *realloc(void *old, size_t size) {
  return old ? memmove(malloc(size), old, size) : malloc(size);
}
void *zeroed(size_t count, size_t size) { return malloc(count * size); }
void *calloc(size_t count, size_t size) __attribute__((alias("zeroed")));

PRI_ENTRY(1) int *allocate(int how) {
  void *(*volatile indirect)(size_t) = malloc;
  int *block = how == 0 ? malloc(4) : how == 1 ? calloc(1, 4) : indirect(4);
  *block = 7;
  return block;
}

static int in_arena(const void *block) {
  return (uintptr_t)block - (uintptr_t)arena < sizeof arena;
}

int main(void) {
  printf("arena: %d %d %d %d\n", in_arena(malloc(1)), in_arena(allocate(0)),
         in_arena(allocate(1)), in_arena(allocate(2)));
  fflush(stdout);
  printf("stole %d\n", *allocate(0));
}
