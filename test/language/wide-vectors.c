// Vectors of 32 and 64 bytes cross in memory, or with AVX in its registers.
// DEFINE: %{run} = -Wno-psabi %s -o %t && %run %t
// RUN: %hive_cc -O0 %{run}
// RUN: %hive_cc -O2 %{run}
// RUN: %if x86_64 %{ %hive_cc -O0 -mavx %{run} %}
// RUN: %if x86_64 %{ %hive_cc -O2 -mavx %{run} %}

#include "Inputs/relay.h"

#include <assert.h>

typedef double four __attribute__((vector_size(32)));
typedef long eight __attribute__((vector_size(64)));
typedef struct {
  four lanes;
} wrapped;

RELAY(four, four)
RELAY(eight, eight)
RELAY(wrapped, wrapped)
RELAY_VARIADIC(four, four)

// Functions that ask for AVX themselves, in a file that may not have it.
#ifdef __x86_64__
#pragma clang attribute push(__attribute__((target("avx"))),                   \
                             apply_to = function)
#endif
RELAY(targeted, four)
static double sum_targeted(void) {
  four v = targeted_in((four){1, 20, 300, 4000});
  return v[0] + v[1] + v[2] + v[3];
}
#ifdef __x86_64__
#pragma clang attribute pop
#endif

int main(void) {
  four v = four_variadic(four_in((four){1, 2, 3, 4}));
  v = wrapped_in((wrapped){v}).lanes;
  assert(v[0] == 1 && v[1] == 2 && v[2] == 3 && v[3] == 4);
  eight e = eight_in((eight){0, 1, 2, 3, 4, 5, 6, 7});
  for (int i = 0; i < 8; i++)
    assert(e[i] == i);
  assert(sum_targeted() == 4321);
}
