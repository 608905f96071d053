// The memory routines agree with byte loops, however their operands lie.
// RUN: %build_domain && %run_test

#include "check.h"

#include <sys/mman.h>

// Enough to go round the loops twice, with 16-byte vectors.
#ifndef MAX_SIZE
#define MAX_SIZE 210
#endif

enum { ROOM = MAX_SIZE + 206 };
static _Alignas(64) unsigned char actual[ROOM];
static unsigned char pattern[ROOM];

static void reset(void) {
  for (int i = 0; i < ROOM; i++)
    actual[i] = pattern[i] = i % 251 + 1;
}

static void move(int to, int from, int size) {
  reset();
  assert(memmove(actual + to, actual + from, size) == actual + to);
  for (int i = 0; i < ROOM; i++)
    assert(actual[i] == pattern[i >= to && i < to + size ? i - to + from : i]);
}

static void fill(int at, int size) {
  reset();
  assert(memset(actual + at, 0x100, size) == actual + at);
  for (int i = 0; i < ROOM; i++)
    assert(actual[i] == (i >= at && i < at + size ? 0 : pattern[i]));
  if (size)
    for (int start = 0; start < at; start++)
      assert(strlen((char *)actual + start) == (size_t)(at - start));
}

static void compare(int size) {
  reset();
  actual[size]++;
  assert(memcmp(actual, pattern, size) == 0);
  // The first difference decides, whatever the later ones say.
  for (int at = size - 1; at >= 0; at--) {
    actual[at] = at % 2 ? 0 : 255;
    assert(memcmp(actual, pattern, size) == actual[at] - pattern[at]);
  }
}

// Nothing reaches past either end of its operand.
static void between_guards(void) {
  enum { PAGE = 65536 };
  char *start = mmap(NULL, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  start += PAGE;
  assert(mprotect(start, PAGE, PROT_READ | PROT_WRITE) == 0);
  for (size_t size = 1; size <= MAX_SIZE; size++) {
    char *last = start + PAGE - size;
    memset(start, 'x', size);
    memset(last, 'x', size);
    last[size - 1] = '\0';
    memcpy(start, last, size);
    memcpy(last, start, size);
    assert(memcmp(start, last, size) == 0);
    assert(strlen(start) == size - 1 && strlen(last) == size - 1);
  }
}

// Long operands go another way.
static void long_operands(void) {
  enum { SIZE = 70001, PERIOD = 251 };
  static unsigned char bytes[3 * SIZE];
  static const int distances[] = {-SIZE, -4100, -1, 1, 4100, SIZE};
  for (int i = 0; i < 6; i++) {
    int from = SIZE, to = SIZE + distances[i];
    for (int at = 0; at < 3 * SIZE; at++)
      bytes[at] = at % PERIOD;
    memmove(bytes + to, bytes + from, SIZE);
    for (int at = 0; at < 3 * SIZE; at++)
      assert(bytes[at] ==
             (at >= to && at < to + SIZE ? at - to + from : at) % PERIOD);
  }
  memset(bytes + 3, 255, SIZE);
  for (int at = 0; at < 3 * SIZE; at++)
    assert((bytes[at] == 255) == (at >= 3 && at < 3 + SIZE));
}

void test(const char *argument) {
  static const int distances[] = {0, 1, 15, 16, 33, 63, 64, 65, 170};
  for (int size = 0; size <= MAX_SIZE; size++) {
    compare(size);
    for (int at = size % 5; at < 16; at += 5) {
      fill(at + size % 64, size);
      for (int i = 0; i < 9; i++) {
        move(at, at + distances[i], size);
        move(at + distances[i], at, size);
      }
    }
  }
  between_guards();
  long_operands();
}
