// Locals of every shape: variable-length, over-aligned, huge and deeply nested.
// RUN: %every_level %t %s

#include <alloca.h>
#include <assert.h>
#include <hive.h>
#include <stdint.h>
#include <string.h>

__attribute__((noinline)) static long sum(const volatile unsigned char *bytes,
                                          size_t size) {
  long total = 0;
  while (size--)
    total += *bytes++;
  return total;
}

// Were a round's array not released, these would need a gigabyte.
PRI_ENTRY(1) long rounds(int count, size_t size) {
  long total = 0;
  for (int i = 0; i < count; i++) {
    unsigned char bytes[size];
    bytes[0] = bytes[size - 1] = 1;
    total += sum(bytes, 1) + sum(bytes + size - 1, 1);
  }
  return total;
}

PRI_ENTRY(1) int trace(int n) {
  int matrix[n][n];
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++)
      matrix[row][column] = row * column;
  int total = 0;
  for (int i = 0; i < n; i++)
    total += matrix[i][i];
  return total;
}

PRI_ENTRY(1) long accumulated(int count) {
  unsigned char *blocks[8];
  for (int i = 0; i < count; i++)
    blocks[i] = memset(alloca(i + 1), i, i + 1);
  long total = 0;
  for (int i = 0; i < count; i++)
    total += sum(blocks[i], i + 1);
  return total;
}

PRI_ENTRY(1) int is_aligned(size_t size) {
  unsigned char before[size];
  _Alignas(256) unsigned char block[256] = {1};
  memset(before, 2, size);
  volatile uintptr_t address = (uintptr_t)block;
  return address % 256 == 0 && sum(block, 256) + sum(before, size) == 7;
}

PRI_ENTRY(1) long huge(void) {
  unsigned char bytes[1 << 19];
  memset(bytes, 1, sizeof bytes);
  return sum(bytes, sizeof bytes);
}

PRI_ENTRY(1) long descend(int depth) {
  unsigned char frame[100];
  memset(frame, depth % 2, sizeof frame);
  long below = depth ? descend(depth - 1) : 0;
  return below + sum(frame, sizeof frame);
}

// Each level has a frame in both domains and in the host.
long circle_in_host(int depth);
PRI_ENTRY(2) long circle_across(int depth) {
  unsigned char bytes[depth % 7 + 1];
  bytes[0] = 1;
  return circle_in_host(depth) + sum(bytes, 1);
}
PRI_ENTRY(1) long circle(int depth) {
  unsigned char *bytes = alloca(depth % 5 + 1);
  bytes[0] = 2;
  return circle_across(depth) + sum(bytes, 1);
}
long circle_in_host(int depth) { return depth ? circle(depth - 1) : 0; }

PRI_VAR(1) static long observed;
PRI_VAR(1) static volatile long *volatile watched;

__attribute__((noinline)) static void observe(void) {
  volatile long own[4] = {-1, -1, -1, -1};
  observed = *watched + own[0] + 1;
}

// Releasing the frame must not be folded into the store before the call.
PRI_FUN(1) __attribute__((noinline)) static void outlives_call(long value) {
  volatile long slot;
  watched = &slot;
  slot = value;
  observe();
}

PRI_ENTRY(1) long round_trip(long value) {
  outlives_call(value);
  return observed;
}

int main(void) {
  assert(rounds(10000, 100000) == 20000);
  assert(trace(5) == 30);
  assert(accumulated(4) == 20);
  assert(is_aligned(3));
  assert(huge() == 1 << 19);
  assert(round_trip(77) == 77);
  assert(descend(30000) == 1500000);
  assert(circle(5000) == 3 * 5001);
}
