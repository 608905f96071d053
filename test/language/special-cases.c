// Constructs that each need a pass to treat them specially.
// RUN: %every_level %t -g -fexceptions -fstack-protector-all -fPIC %s -lm

#include <assert.h>
#include <hive.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

struct large {
  long words[40];
};
struct aligned {
  _Alignas(64) char bytes[64];
};
struct nested {
  int before;
  struct large inner;
};
struct empty {};

static _Thread_local int per_thread = 3;

// Its clones each need a table of their own labels.
static int interpret(const char *code) {
  static void *steps[] = {&&stop, &&twice};
  int value = 1;
  goto *steps[*code++ - '0'];
twice:
  value *= 2;
  goto *steps[*code++ - '0'];
stop:
  return value;
}

struct nested make_nested(void) { return (struct nested){1, {{[39] = 9}}}; }
long last_word(struct large value) { return value.words[39]; }
PRI_ENTRY(2) int unread(struct large value) { return 1; }

PRI_ENTRY(2) int is_aligned(struct empty nothing, struct aligned value) {
  volatile unsigned long address = (unsigned long)&value;
  return address % 64 == 0 && value.bytes[63] == 7;
}

PRI_ENTRY(2)
long sized(char *const text __attribute__((pass_object_size(0))),
           struct large value) {
  __builtin___clear_cache(text, text + 1);
  return __builtin_object_size(text, 0) + value.words[39];
}

int in_host(int n) { return n + 1; }
static int forward(int n) { __attribute__((musttail)) return in_host(n); }
static void note_cleanup(int **flag) { **flag = 1; }

PRI_ENTRY(1) void check(double x) {
  assert(interpret("1110") == 8);
  assert(last_word(make_nested().inner) == 9);
  assert(last_word(x > 0 ? (struct large){{[39] = 4}} : (struct large){}) == 4);
  assert(unread((struct large){}));
  assert(is_aligned((struct empty){}, (struct aligned){{[63] = 7}}));
  assert(forward(per_thread++) == 4);

  int cleaned = 0;
  {
    __attribute__((cleanup(note_cleanup))) int *flag = &cleaned;
    in_host(0);
  }
  assert(cleaned);

  char text[40];
  int exponent;
  double whole;
  const double mantissa = frexp(x, &exponent), fraction = modf(x, &whole);
  snprintf(text, sizeof text, "%g %d %g %g %.3f", mantissa, exponent, whole,
           fraction, sin(x) * sin(x) + cos(x) * cos(x));
  assert(memcmp(text, "0.625 2 2 0.5 1.000", 20) == 0);
}

int main(void) {
  check(2.5);
  char text[5];
  assert(sized(text, (struct large){{[39] = 2}}) == 7);
  assert(interpret("10") == 2 && per_thread == 4);
}
