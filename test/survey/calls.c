// A private function that the host calls is listed, and runs in its domain.
// RUN: %hive_cc -g -O2 -fhive-survey %s -o %t
// RUN: %run %t 2> %t.log | FileCheck %s --check-prefix=OUT
// RUN: FileCheck %s < %t.log

// CHECK: ERROR: Hive: private-call
// CHECK: SURVEY: Hive: 6 distinct violations

#include <hive.h>
#include <stdio.h>
#include <stdlib.h>

struct big {
  long words[6];
};

struct table {
  double (*mix)(int, int, int, int, int, int, int, int, int, double, float);
  struct big (*twice)(struct big);
  long double (*half)(long double);
  int (*compare)(const void *, const void *);
  int (*nest)(int);
};

PRI_VAR(vault) static volatile int secret = 1000;
static struct table table;

PRI_FUN(vault)
static double mix(int a, int b, int c, int d, int e, int f, int g, int h, int i,
                  double x, float y) {
  return secret + a - b + c * d - e + f * g - h * i + x * y;
}

PRI_FUN(vault) static struct big twice(struct big value) {
  for (int i = 0; i < 6; i++)
    value.words[i] *= secret / 500;
  return value;
}

PRI_FUN(vault) static long double half(long double value) { return value / 2; }

PRI_FUN(vault) static int compare(const void *a, const void *b) {
  return secret * (*(const int *)a - *(const int *)b);
}

HIVE_HOST __attribute__((noinline)) int call_back(int depth);
PRI_FUN(vault) static int nest(int depth) {
  return depth ? call_back(depth - 1) + 1 : secret;
}

PRI_ENTRY(vault) void publish(void) {
  table = (struct table){mix, twice, half, compare, nest};
}

int main(void) {
  publish();
  // OUT: 985.75
  // CHECK-NEXT: 1  CALL by the host of 'mix' in domain vault, at {{.*}}.c:[[@LINE+1]]:
  printf("%.2f\n", table.mix(1, 2, 3, 4, 5, 6, 8, 8, 9, 1.5, 2.5F));
  // OUT-NEXT: 2 12
  // CHECK-NEXT: 1  CALL by the host of 'twice'
  struct big big = table.twice((struct big){{1, 2, 3, 4, 5, 6}});
  printf("%ld %ld\n", big.words[0], big.words[5]);
  // OUT-NEXT: 2.5
  // CHECK-NEXT: 1  CALL by the host of 'half'
  printf("%.1Lf\n", table.half(5));
  // OUT-NEXT: 1 2 3
  // CHECK-NEXT: CALL by the host of 'compare' in domain vault, at {{.*}}.c:[[@LINE+2]]:
  int numbers[] = {3, 1, 2};
  qsort(numbers, 3, sizeof *numbers, table.compare);
  printf("%d %d %d\n", numbers[0], numbers[1], numbers[2]);
  // OUT-NEXT: 1010
  // CHECK-NEXT: 1  CALL by the host of 'nest' {{.*}} in main
  printf("%d\n", table.nest(5));
}

// CHECK-NEXT: 5  CALL by the host of 'nest' {{.*}} in call_back
HIVE_HOST int call_back(int depth) { return table.nest(depth) + 1; }
