// A function has one address everywhere, and a pointer calls what it names.
// RUN: %every_level %t %s

#include <assert.h>
#include <hive.h>
#include <stdlib.h>
#include <string.h>

typedef int operation(int);

PRI_VAR(1) static int offset = 100;
PRI_VAR(2) static int factor = 3;

PRI_FUN(1) static int subtract(int x) { return x - offset; }
PRI_ENTRY(1) static int add(int x) { return x + offset; }
PRI_ENTRY(2) int multiply(int x) { return x * factor; }
int negate(int x) { return -x; }
static int square(int x) { return x * x; }

operation *host_table[] = {add, multiply, negate, square, abs};
PRI_VAR(1)
operation *own_table[] = {add, multiply, negate, square, abs, subtract};

PRI_ENTRY(1) int apply(operation *f, int x) { return f(x); }
PRI_ENTRY(1) int apply_own(int which, int x) { return own_table[which](x); }
PRI_ENTRY(1) operation *own(int which) { return own_table[which]; }

PRI_ENTRY(1) int identify(operation *f) {
  return f == add        ? 0
         : f == multiply ? 1
         : f == negate   ? 2
         : f == square   ? 3
         : f == abs      ? 4
                         : -1;
}

// Re-enters the domain that is calling it.
int bounce(int depth) { return depth ? 1 + apply(bounce, depth - 1) : 0; }

static int ascending(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

PRI_ENTRY(1) void library_pointers(void) {
  int values[] = {offset, 3, 2};
  qsort(values, 3, sizeof *values, ascending);
  assert(values[0] == 2 && values[2] == 100);

  void *(*volatile allocate)(size_t) = malloc;
  void *(*volatile copy)(void *, const void *, size_t) = memcpy;
  void (*volatile release)(void *) = free;
  int *block = copy(allocate(sizeof values), values, sizeof values);
  assert(block[1] == 3);
  release(block);
}

int main(void) {
  const int results[] = {95, -15, 5, 25, 5};
  for (int i = 0; i < 5; i++) {
    assert(host_table[i](-5) == results[i]);
    assert(apply(host_table[i], -5) == results[i]);
    assert(apply_own(i, -5) == results[i]);
    assert(own(i) == host_table[i]);
    assert(identify(host_table[i]) == i);
  }
  // The host may carry a private function's address back to its domain.
  assert(apply(own(5), 1) == -99);
  assert(bounce(50) == 50);
  library_pointers();
}
