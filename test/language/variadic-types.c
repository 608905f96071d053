// Every class of variadic argument crosses in, across and out, in a call and in
// a va_list.
// RUN: %every_level %t %s

#include "Inputs/relay.h"

#include <assert.h>
#include <complex.h>

typedef int vector __attribute__((vector_size(16)));
typedef struct {
  long whole;
  double real;
} mixed;
typedef struct {
  float x, y, z;
} point;
typedef struct {
  long words[9];
} large;
typedef struct {
  _Alignas(64) long word;
} aligned;
typedef struct {
  _Alignas(32) double lanes[4];
} homogeneous;

RELAY_VARIADIC(wide, __int128)
RELAY_VARIADIC(ldouble, long double)
RELAY_VARIADIC(complex, double complex)
RELAY_VARIADIC(vector, vector)
RELAY_VARIADIC(mixed, mixed)
RELAY_VARIADIC(point, point)
RELAY_VARIADIC(large, large)
RELAY_VARIADIC(aligned, aligned)
RELAY_VARIADIC(homogeneous, homogeneous)

int main(void) {
  assert(wide_variadic((__int128)-3 * ~0UL) == (__int128)-3 * ~0UL);
  assert(ldouble_variadic(1.0L / 3) == 1.0L / 3);
  assert(complex_variadic(1 + 2 * I) == 1 + 2 * I);
  vector v = vector_variadic((vector){1, 2, 3, 4});
  assert(v[0] == 1 && v[3] == 4);
  mixed m = mixed_variadic((mixed){1, 2});
  assert(m.whole == 1 && m.real == 2);
  point p = point_variadic((point){1, 2, 3});
  assert(p.x == 1 && p.y == 2 && p.z == 3);
  large l = large_variadic((large){{1, [8] = 9}});
  assert(l.words[0] == 1 && l.words[8] == 9);
  assert(aligned_variadic((aligned){7}).word == 7);
  homogeneous h = homogeneous_variadic((homogeneous){{1, 2, 3, 4}});
  assert(h.lanes[0] == 1 && h.lanes[3] == 4);
}
