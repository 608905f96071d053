// Operations that the compiler lowers to library calls, on private operands.
// RUN: %every_level %t %s -lm

#include <assert.h>
#include <complex.h>
#include <hive.h>
#include <math.h>

struct record {
  unsigned kind : 3, length : 21;
  char text[5000];
} __attribute__((packed));

PRI_VAR(1) static struct record saved;
PRI_VAR(1) static volatile __int128 wide = (__int128)1000 << 64;
PRI_VAR(1) static volatile long double precise = 1.5L;
PRI_VAR(1) static volatile double real = 7.5;
PRI_VAR(1) static volatile double complex point = 1 + 2 * I;

PRI_ENTRY(1) void arithmetic(void) {
  assert(wide / 125 == (__int128)8 << 64 && wide % 7 == 5);
  assert((double)wide == 0x1p64 * 1000);
  assert(precise * precise / 0.25L == 9 && (int)precise == 1);
  assert(point * point / point == point);
  assert(fmod(real, 2) == 1.5 &&
         __builtin_powi(real, (int)precise + 1) == 56.25);
  assert(fabs(sin(real) * sin(real) + cos(real) * cos(real) - 1) < 1e-12);
}

PRI_ENTRY(1) void exchange(struct record *record) {
  struct record old = saved;
  saved = *record;
  saved.length++;
  *record = old;
}

int main(void) {
  arithmetic();
  struct record record = {5, 70000, .text[4999] = 'z'};
  exchange(&record);
  assert(record.kind == 0 && record.text[4999] == 0);
  exchange(&record);
  assert(record.kind == 5 && record.length == 70001 &&
         record.text[4999] == 'z');
}
