// An instance finds nothing of a sibling's in a stack or heap that it gets next.
//
// RUN: %hive_cc -O2 -Xclang -no-enable-noundef-analysis -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 -Xclang -no-enable-noundef-analysis %s -o %t
// RUN: %hive_cc -O0 %s -o %t.O0
// RUN: %run %t.plain stack | grep found
// RUN: %run %t.plain abandoned | grep found
// RUN: %run %t.plain heap | grep found
// RUN: %run %t.plain arguments | grep found
// RUN: %run %t arguments | grep clean
// RUN: %run %t stack | grep clean
// RUN: %run %t.O0 stack | grep clean
// RUN: %run %t abandoned | grep clean
// RUN: %run %t heap | grep clean

#include "Inputs/clients.h"

#include <setjmp.h>

enum { SIZE = 5000, BLOCKS = 40, MARK = 0x5a, RUN = 16 };

static jmp_buf escape;

HIVE_HOST static void jump_out(void) { longjmp(escape, 1); }

__attribute__((noinline)) static void fill(volatile char *bytes) {
  for (int i = 0; i < SIZE; i++)
    bytes[i] = MARK;
}

__attribute__((noinline)) static int search(const volatile char *bytes) {
  for (int i = 0, run = 0; i < SIZE; i++)
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
    if ((run = bytes[i] == MARK ? run + 1 : 0) == RUN)
      return 1;
  return 0;
}

PRI_ENTRY(client) void leave_on_stack(int abandon) {
  char frame[SIZE];
  fill(frame);
  if (abandon)
    jump_out();
}

PRI_ENTRY(client) int find_on_stack(void) {
  char frame[SIZE];
  return search(frame);
}

// The plain build has no instance to destroy, so it frees its blocks.
PRI_ENTRY(client) void leave_on_heap(void) {
  char *blocks[BLOCKS];
  for (int i = 0; i < BLOCKS; i++)
    fill(blocks[i] = malloc(SIZE));
#ifdef HIVE_DISABLE
  for (int i = 0; i < BLOCKS; i += 2)
    free(blocks[i]);
#endif
}

PRI_ENTRY(client) int find_on_heap(void) {
  int found = 0;
  for (int i = 0; i < BLOCKS; i++)
    found |= search(malloc(SIZE));
  return found;
}

// The last argument goes on the control stack, which instances share.
PRI_FUN(client)
__attribute__((noinline, weak)) long
ninth(long a, long b, long c, long d, long e, long f, long g, long h, long i) {
  return i;
}

PRI_FUN(client) __attribute__((noinline)) static long pass_mark(void) {
  return ninth(0, 0, 0, 0, 0, 0, 0, 0, MARK) + 1;
}

#pragma clang diagnostic ignored "-Wuninitialized"
PRI_FUN(client) __attribute__((noinline)) static long pass_nothing(void) {
  long forgotten;
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage)
  return ninth(0, 0, 0, 0, 0, 0, 0, 0, forgotten) + 1;
}

// It goes deep, where nothing else has used the stack in between.
PRI_ENTRY(client) __attribute__((noinline)) int pass(int depth, int with_mark) {
  volatile long result = depth       ? pass(depth - 1, with_mark)
                         : with_mark ? pass_mark() == MARK + 1
                                     : pass_nothing() == MARK + 1;
  return (int)result;
}

int main(int argc, char **argv) {
  hive_instance first = fresh(), second = fresh();
  use(first);
  if (IS("arguments")) {
    EXPECT(pass(100, 1));
    use(second);
    puts(pass(100, 0) ? "found" : "clean");
    return 0;
  }
  if (IS("heap")) {
    leave_on_heap();
    EXPECT(hive_destroy(first) == 0);
  } else if (!setjmp(escape)) {
    leave_on_stack(IS("abandoned"));
  }
  use(second);
  puts((IS("heap") ? find_on_heap() : find_on_stack()) ? "found" : "clean");
}
