// A helper that needs a domain, however indirectly, becomes its function.
// RUN: %emit_ir %s | %table | FileCheck %s
// RUN: %emit_ir -O2 %s | %table | FileCheck %s

#include <hive.h>

// CHECK: secret: var(1)
PRI_VAR(1) int secret;

// CHECK-NEXT: even: fun(1)
// CHECK-NEXT: odd: fun(1)
static int even(int n);
static int odd(int n) { return n ? even(n - 1) : secret; }
static int even(int n) { return n ? odd(n - 1) : 0; }

// CHECK-NEXT: peek: fun(1)
inline int peek(void) { return secret; }

// CHECK-NEXT: by_initialiser: fun(1)
static int by_initialiser(void) {
  static int *where = &secret;
  return *where;
}

// CHECK-NEXT: run: entry(1)
PRI_ENTRY(1) int run(void) { return even(3) + peek() + by_initialiser(); }

// Neither an entry nor a size needs the domain.
// CHECK-NEXT: end
static int neutral(void) { return run() + sizeof secret; }

int main(void) { return neutral(); }
