// Every class of argument and result crosses in, across and out unchanged.
// RUN: %every_level %t %s

#include "Inputs/relay.h"

#include <assert.h>
#include <complex.h>
#include <stdbool.h>
#include <string.h>

typedef int vector __attribute__((vector_size(16)));
typedef short short_vector __attribute__((vector_size(4)));
typedef float triple __attribute__((ext_vector_type(3)));

typedef struct {
  char bytes[3];
} odd;
typedef struct {
  long low, high;
} pair;
typedef struct {
  float real;
  int whole;
  double wide;
} mixed;
typedef struct {
  double x, y, z, w;
} quad;
typedef struct {
  long double value;
} extended;
typedef struct __attribute__((packed)) {
  char tag;
  long value;
} packed;
typedef struct {
  int low : 3, high : 20;
} fields;
typedef struct {
  long words[40];
} large;
typedef struct {
  _Alignas(256) long words[8];
} aligned;
typedef union {
  float real;
  unsigned bits;
} either;
typedef union {
  long double real;
  char text[40];
} large_union;

RELAY(bool, bool)
RELAY(schar, signed char)
RELAY(ushort, unsigned short)
RELAY(wide, __int128)
RELAY(precise, _BitInt(70))
RELAY(half, _Float16)
RELAY(float, float)
RELAY(ldouble, long double)
RELAY(fcomplex, float complex)
RELAY(complex, double complex)
RELAY(lcomplex, long double complex)
RELAY(vector, vector)
RELAY(short_vector, short_vector)
RELAY(triple, triple)
RELAY(odd, odd)
RELAY(pair, pair)
RELAY(mixed, mixed)
RELAY(quad, quad)
RELAY(extended, extended)
RELAY(packed, packed)
RELAY(fields, fields)
RELAY(large, large)
RELAY(aligned, aligned)
RELAY(either, either)
RELAY(large_union, large_union)

// More arguments of both kinds than there are registers.
#define MANY                                                                   \
  long a, long b, long c, long d, long e, __int128 f, long g, pair h, char i,  \
      quad j, quad k, float l, large m, short n, long double o, aligned p
#define PASS_MANY a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p

double many_out(MANY) {
  volatile unsigned long address = (unsigned long)&p;
  assert(address % _Alignof(aligned) == 0);
  return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * (f >> 64) + 7 * g +
         8 * h.high + 9 * i + 10 * j.x + 11 * k.w + 12 * l + 13 * m.words[39] +
         14 * n + 15 * o + 16 * p.words[7];
}
PRI_ENTRY(2) double many_across(MANY) { return many_out(PASS_MANY); }
PRI_FUN(1) double many_inside(MANY) { return many_across(PASS_MANY); }
PRI_ENTRY(1) double many_in(MANY) { return many_inside(PASS_MANY); }

PRI_ENTRY(1) long overwrite(large copy) {
  memset(&copy, 0, sizeof copy);
  return *(volatile long *)&copy.words[39];
}

static void scalars(void) {
  assert(bool_in(true) && !bool_in(false));
  assert(schar_in(-7) == -7);
  assert(ushort_in(65535) == 65535);
  assert(wide_in((__int128)-3 * ~0UL) == (__int128)-3 * ~0UL);
  assert(precise_in((__int128)-3 * ~0UL) == (__int128)-3 * ~0UL);
  assert(half_in(0.5) == 0.5);
  assert(float_in(1.25f) == 1.25f);
  assert(ldouble_in(1.0L / 3) == 1.0L / 3);
  assert(fcomplex_in(1 + 2 * I) == 1 + 2 * I);
  assert(complex_in(1 + 2 * I) == 1 + 2 * I);
  assert(lcomplex_in(1.0L / 3 + 2 * I) == 1.0L / 3 + 2 * I);
}

static void vectors(void) {
  vector v = vector_in((vector){1, 20, 300, 4000});
  assert(v[0] == 1 && v[1] == 20 && v[2] == 300 && v[3] == 4000);
  short_vector s = short_vector_in((short_vector){-1, 2});
  assert(s[0] == -1 && s[1] == 2);
  triple t = triple_in((triple){1, 2, 3});
  assert(t.x == 1 && t.y == 2 && t.z == 3);
}

static void small_aggregates(void) {
  assert(memcmp(odd_in((odd){"ab"}).bytes, "ab", 3) == 0);
  assert(either_in((either){.real = 1}).bits == 0x3f800000);
  assert(extended_in((extended){1.0L / 3}).value == 1.0L / 3);
  mixed m = mixed_in((mixed){1, 2, 3});
  assert(m.real == 1 && m.whole == 2 && m.wide == 3);
  packed p = packed_in((packed){1, -2});
  assert(p.tag == 1 && p.value == -2);
  fields f = fields_in((fields){-4, -500000});
  assert(f.low == -4 && f.high == -500000);
}

int main(void) {
  scalars();
  vectors();
  small_aggregates();

  pair h = pair_in((pair){-1, 8});
  assert(h.low == -1 && h.high == 8);
  quad j = quad_in((quad){1, 2, 3, 4});
  assert(j.x == 1 && j.y == 2 && j.z == 3 && j.w == 4);
  aligned p = aligned_in((aligned){.words[7] = 9});
  assert(p.words[7] == 9);
  static const large_union text = {.text = "longer than a long double"};
  assert(strcmp(large_union_in(text).text, text.text) == 0);

  large m;
  for (int i = 0; i < 40; i++)
    m.words[i] = i * i;
  large copy = large_in(m);
  assert(memcmp(&copy, &m, sizeof m) == 0);
  assert(overwrite(m) == 0 && m.words[39] == 39 * 39);

  const __int128 f = (__int128)6 << 64;
  assert(many_in(1, 2, 3, 4, 5, f, 7, h, 9, j, j, 0.5f, m, -2, 0.25L, p) ==
         many_out(1, 2, 3, 4, 5, f, 7, h, 9, j, j, 0.5f, m, -2, 0.25L, p));
}
