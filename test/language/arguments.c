// Every class of argument and result crosses in, across and out unchanged.
// RUN: %every_level %t %s

#include <arm_neon.h>
#include <assert.h>
#include <complex.h>
#include <hive.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
  char bytes[3];
} odd;
typedef struct {
  long low, high;
} pair;
typedef struct {
  double x, y, z, w;
} quad;
typedef struct {
  long words[40];
} large;
typedef struct {
  _Alignas(64) long words[8];
} aligned;
typedef union {
  float real;
  unsigned bits;
} either;

// The value goes from the host to domain 1, to domain 2, to the host, and back.
#define RELAY(name, type)                                                      \
  type name##_out(type value) { return value; }                                \
  PRI_ENTRY(2) type name##_across(type value) { return name##_out(value); }    \
  PRI_ENTRY(1) type name##_in(type value) { return name##_across(value); }

RELAY(bool, bool)
RELAY(schar, signed char)
RELAY(ushort, unsigned short)
RELAY(wide, __int128)
RELAY(half, _Float16)
RELAY(float, float)
RELAY(ldouble, long double)
RELAY(complex, double complex)
RELAY(vector, int32x4_t)
RELAY(odd, odd)
RELAY(pair, pair)
RELAY(quad, quad)
RELAY(large, large)
RELAY(aligned, aligned)
RELAY(either, either)

// More arguments of both kinds than there are registers.
#define MANY                                                                   \
  long a, long b, long c, long d, long e, long f, long g, pair h, char i,      \
      quad j, quad k, float l, large m, short n
#define PASS_MANY a, b, c, d, e, f, g, h, i, j, k, l, m, n

double many_out(MANY) {
  return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h.high +
         9 * i + 10 * j.x + 11 * k.w + 12 * l + 13 * m.words[39] + 14 * n;
}
PRI_FUN(1) double many_inside(MANY) { return many_out(PASS_MANY); }
PRI_ENTRY(1) double many_in(MANY) { return many_inside(PASS_MANY); }

PRI_ENTRY(1) long overwrite(large copy) {
  memset(&copy, 0, sizeof copy);
  return *(volatile long *)&copy.words[39];
}

int main(void) {
  assert(bool_in(true) && !bool_in(false));
  assert(schar_in(-7) == -7);
  assert(ushort_in(65535) == 65535);
  assert(wide_in((__int128)-3 * ~0UL) == (__int128)-3 * ~0UL);
  assert(half_in(0.5) == 0.5);
  assert(float_in(1.25f) == 1.25f);
  assert(ldouble_in(1.0L / 3) == 1.0L / 3);
  assert(complex_in(1 + 2 * I) == 1 + 2 * I);
  assert(vaddvq_s32(vector_in((int32x4_t){1, 20, 300, 4000})) == 4321);
  assert(memcmp(odd_in((odd){"ab"}).bytes, "ab", 3) == 0);
  assert(either_in((either){.real = 1}).bits == 0x3f800000);
  assert(aligned_in((aligned){.words[7] = 9}).words[7] == 9);

  pair h = pair_in((pair){-1, 8});
  assert(h.low == -1 && h.high == 8);
  quad j = quad_in((quad){1, 2, 3, 4});
  assert(j.x == 1 && j.y == 2 && j.z == 3 && j.w == 4);

  large m;
  for (int i = 0; i < 40; i++)
    m.words[i] = i * i;
  large copy = large_in(m);
  assert(memcmp(&copy, &m, sizeof m) == 0);
  assert(overwrite(m) == 0 && m.words[39] == 39 * 39);

  assert(many_in(1, 2, 3, 4, 5, 6, 7, h, 9, j, j, 0.5f, m, -2) ==
         many_out(1, 2, 3, 4, 5, 6, 7, h, 9, j, j, 0.5f, m, -2));
}
