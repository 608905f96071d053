// Entries and calls out keep the calling convention that they are declared with.
// RUN: %hive_cc -O0 %s -o %t && %run %t
// RUN: %hive_cc -O2 %s -o %t && %run %t

#pragma clang diagnostic ignored "-Wdeprecated-non-prototype"
#include <assert.h>
#include <hive.h>

struct large {
  long words[9];
};

// Each caller needs `b` afterwards, in whichever register is meant to keep it.
#define PARAMETERS int a, double b, struct large c, __int128 d
#define RELAY(convention)                                                      \
  __attribute__((convention)) double convention##_out(PARAMETERS) {            \
    return a + b + c.words[8] + d;                                             \
  }                                                                            \
  PRI_ENTRY(2)                                                                 \
  __attribute__((convention)) double convention##_across(PARAMETERS) {         \
    return convention##_out(a, b, c, d) + b;                                   \
  }                                                                            \
  PRI_ENTRY(1)                                                                 \
  __attribute__((convention)) double convention##_in(PARAMETERS) {             \
    return convention##_across(a, b, c, d) + b;                                \
  }
#define CHECK(convention)                                                      \
  assert(convention##_in(1, 2, (struct large){.words[8] = 3}, 4) == 14)

RELAY(preserve_most)
RELAY(preserve_all)
RELAY(preserve_none)
#ifdef __x86_64__
RELAY(ms_abi)
RELAY(regcall)
#else
RELAY(aarch64_vector_pcs)
#endif

// Without prototypes, arguments are promoted.
int old_out();
PRI_ENTRY(1) int old_in(a, b)
char a;
float b;
{
  return old_out(a, b);
}
int old_out(a, b)
short a;
float b;
{
  return a + b;
}

int main(void) {
  CHECK(preserve_most);
  CHECK(preserve_all);
  CHECK(preserve_none);
#ifdef __x86_64__
  CHECK(ms_abi);
  CHECK(regcall);
#else
  CHECK(aarch64_vector_pcs);
#endif
  assert(old_in(1, 2.0) == 3);
}
