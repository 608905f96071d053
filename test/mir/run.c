// Code that is awkward to mask passes the scanner at every optimisation level,
// and computes what the plain build does.
//
// RUN: %hive_cc -DHIVE_DISABLE -O1 %s -o %t && %run %t > %t.expected
// DEFINE: %{flags} =
// DEFINE: %{check} = %hive_cc -fhive-domain=d %{flags} %s -o %t \
// DEFINE:   && hive-scan %t && %run %t | diff - %t.expected
// REDEFINE: %{flags} = -O0
// RUN: %{check}
// REDEFINE: %{flags} = -O1 -fPIC -fno-plt
// RUN: %{check}
// REDEFINE: %{flags} = -O2 -g -mbranch-protection=standard
// RUN: %{check}
// REDEFINE: %{flags} = -O3 -march=armv9.3-a
// RUN: %{check}
// REDEFINE: %{flags} = -Os -fstack-protector-all
// RUN: %{check}
// REDEFINE: %{flags} = -Oz
// RUN: %{check}
// REDEFINE: %{flags} = -O0 -fhive-masks=bfxil
// RUN: %{check}
// REDEFINE: %{flags} = -O2 -fhive-masks=bfxil
// RUN: %{check}

#include <arm_neon.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

#define OPAQUE __attribute__((noinline))
#define TIMES4(f, n) f(n##0) f(n##1) f(n##2) f(n##3)
#define TIMES16(f, n)                                                          \
  TIMES4(f, n##0) TIMES4(f, n##1) TIMES4(f, n##2) TIMES4(f, n##3)
#define TIMES64(f) TIMES16(f, 1) TIMES16(f, 2) TIMES16(f, 3) TIMES16(f, 4)

uint8_t bytes[4096];
volatile int seed = 3;

OPAQUE uint64_t digest(void) {
  uint64_t sum = 0;
  for (unsigned i = 0; i < sizeof bytes; i++)
    sum = sum * 31 + bytes[i];
  return sum;
}

// The four structures stay live across a call, so they are spilled.
OPAQUE uint64_t spilled_structures(uint8_t *p) {
  uint8x16x4_t a = vld4q_u8(p), b = vld4q_u8(p + 64);
  uint8x16x3_t c = vld3q_u8(p + 128);
  uint8x8x2_t d = vld2_u8(p + 176);
  const uint64_t before = digest();
  vst4q_u8(p + 64, a);
  vst4q_u8(p, b);
  vst3q_u8(p + 200, c);
  vst2_u8(p + 300, d);
  return before ^ digest();
}

OPAQUE uint64_t interleaved(uint8_t *restrict to, const uint8_t *from, int n) {
  for (int i = 0; i < n; i++) {
    to[3 * i] = from[2 * i];
    to[3 * i + 1] = from[2 * i + 1];
    to[3 * i + 2] = from[2 * i] ^ from[2 * i + 1];
  }
  return digest();
}

OPAQUE uint64_t lanes(int from, int to) {
  typedef int32_t vector __attribute__((vector_size(16)));
  vector v = {seed, 20, 30, 40};
  v[to] = v[from] + 1;
  return v[0] + 3 * v[1] + 5 * v[2] + 7 * v[3];
}

// NOLINTBEGIN(bugprone-macro-parentheses): each n is a literal.
#define PARAMETER(n) , long p##n
#define ARGUMENT(n) , n *seed
#define TERM(n) +p##n *n
OPAQUE long many_arguments(int which TIMES64(PARAMETER)) {
  return (which ? p400 : p433)TIMES64(TERM);
}

#define LOAD(n) const uint64_t v##n = p[n];
#define STORE(n) p[v##n & 255] = v##n >> 3;
OPAQUE uint64_t pressure(volatile uint8_t *p) {
  TIMES64(LOAD)
  TIMES64(STORE)
  return digest();
}

OPAQUE uint64_t negative_base(int first, int last) {
  uint64_t sum = 0;
  for (int i = first; i != last; i += seed)
    sum += bytes[(long)i - 0x70000000];
  return sum;
}

OPAQUE uint64_t atomics(void) {
  static _Atomic uint8_t small = 250;
  static _Atomic uint64_t word = 5;
  static _Atomic unsigned __int128 wide = 7;
  uint64_t expected = 5;
  atomic_fetch_add(&small, seed * 3);
  atomic_compare_exchange_strong(&word, &expected, 11);
  atomic_fetch_xor(&wide, (unsigned __int128)seed << 64);
  uint64_t acquired;
  __asm__ volatile("ldar %0, %1" : "=r"(acquired) : "Q"(word));
  return small + acquired + (uint64_t)(wide >> 64);
}

#define CASE(n)                                                                \
  case n % 100 + n / 100 * 40:                                                 \
    x = x * n + bytes[n];                                                      \
    break;
// NOLINTEND(bugprone-macro-parentheses)
OPAQUE uint64_t jump_table(uint64_t x) {
  for (int i = 0; i < 200; i++)
    switch (i * seed % 200) { TIMES64(CASE) }
  return x;
}

OPAQUE uint64_t computed_goto(const uint8_t *code, int n) {
  static const void *const operations[] = {&&add, &&multiply};
  uint64_t x = 1;
next:
  if (!n--)
    return x;
  goto *operations[*code++ >> 2 & 1];
add:
  x += 7;
  goto next;
multiply:
  x *= 3;
  goto next;
}

OPAQUE uint64_t libcalls(unsigned __int128 n, long double x) {
  return (uint64_t)(n / seed) + (uint64_t)(x * x + seed);
}

uint64_t (*volatile indirect)(void) = digest;

#define SHOW(call) printf("%s: %llx\n", #call, (unsigned long long)(call))

int main(void) {
  for (unsigned i = 0; i < sizeof bytes; i++)
    bytes[i] = i * i / seed;
  SHOW(spilled_structures(bytes));
  SHOW(interleaved(bytes + 1024, bytes, 100 * seed));
  SHOW(lanes(seed, seed - 2));
  SHOW(many_arguments(seed TIMES64(ARGUMENT)));
  SHOW(pressure(bytes));
  SHOW(negative_base(0x70000000 + seed, 0x70000000 + 99 * seed));
  SHOW(atomics());
  SHOW(jump_table(seed));
  SHOW(computed_goto(bytes, 20 * seed));
  SHOW(libcalls((unsigned __int128)seed << 70, seed * 1.5L));
  SHOW(indirect());
}
