// Mentions of private names that touch nothing.
// RUN: %verify %s
// expected-no-diagnostics

#include <hive.h>

PRI_VAR(1) char key[32];
PRI_FUN(1) int mix(void);
PRI_ENTRY(1) int sign(void) { return mix() + key[0]; }

_Static_assert(sizeof key == 32, "");

int unevaluated(void) {
  __typeof__(key) copy;
  return sizeof mix() + __alignof__(key) + sizeof copy +
         _Generic(key[0], char: 1, default: mix()) +
         __builtin_choose_expr(1, 0, mix()) + __builtin_constant_p(key[0]);
}

const struct {
  int (*run)(void);
  char *key;
} methods[] = {{mix, key}};

PRI_VAR(1) char *cursor = key;
int (*public_hook)(void) = sign;

int shadowed(char *key) { return *key; }
