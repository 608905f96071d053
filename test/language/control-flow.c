// Branches that compilers like to turn into tables and indirect jumps.
// RUN: %every_level %t %s

#include <assert.h>
#include <hive.h>
#include <setjmp.h>

PRI_VAR(1) static int state = 1;

PRI_ENTRY(1) int dispatch(int code) {
  switch (code) {
  case 0:
    return state += 3;
  case 1:
    return state *= 5;
  case 2:
    return state -= 7;
  case 3:
    return state ^= 9;
  case 4:
    return state <<= 2;
  case 5:
    return state /= 3;
  default:
    return -1;
  }
}

PRI_ENTRY(1) int interpret(const char *program) {
  static void *const labels[] = {&&stop, &&increment, &&twice};
  int value = 0;
  goto *labels[*program++ - '0'];
increment:
  value++;
  goto *labels[*program++ - '0'];
twice:
  value *= 2;
  goto *labels[*program++ - '0'];
stop:
  return value;
}

PRI_FUN(1) static void count_exit(int *weight) { state += *weight; }

PRI_ENTRY(1) int scoped(void) {
  state = 0;
  for (int i = 1; i <= 3; i++) {
    __attribute__((cleanup(count_exit))) int weight = i;
  }
  return state;
}

static void unwind(jmp_buf target, int depth) {
  volatile char frame[64] = {0};
  if (depth == 0)
    longjmp(target, 42);
  if (depth > 0)
    unwind(target, depth - 1);
  frame[0]++;
}

PRI_ENTRY(1) int catches(void) {
  jmp_buf target;
  volatile int attempts = 0;
  if (setjmp(target) == 42 && attempts == 3)
    return attempts;
  attempts++;
  unwind(target, 10);
  return -1;
}

int main(void) {
  const int states[] = {4, 20, 13, 4, 16, 5, -1};
  for (int code = 0; code < 7; code++)
    assert(dispatch(code) == states[code]);
  assert(interpret("1122120") == 18);
  assert(scoped() == 6);
  assert(catches() == 3);
}
