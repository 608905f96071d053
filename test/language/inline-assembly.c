// Operands in registers and in private memory, and jumps out of a statement.
// UNSUPPORTED: as-instances && pku
// RUN: %every_level %t %s

#include <assert.h>
#include <hive.h>

#ifdef __x86_64__
#define LOAD(to, from) __asm__("mov %1, %0" : "=r"(to) : "m"(from))
#define STORE(to, from) __asm__("mov %1, %0" : "=m"(to) : "r"(from))
#define JUMP_IF_ZERO(n, label)                                                 \
  __asm__ goto("test %0, %0; jz %l1" : : "r"(n) : "cc" : label)
#else
#define LOAD(to, from) __asm__("ldr %0, %1" : "=r"(to) : "Q"(from))
#define STORE(to, from) __asm__("str %1, %0" : "=Q"(to) : "r"(from))
// NOLINTNEXTLINE(bugprone-macro-parentheses): a label cannot have any.
#define JUMP_IF_ZERO(n, label) __asm__ goto("cbz %0, %l1" : : "r"(n) : : label)
#endif

PRI_VAR(1) static long variable = 30;
PRI_VAR(1) static _Thread_local long per_thread = 10;

PRI_ENTRY(1) long total(long more) {
  long local, a, b;
  STORE(local, more);
  JUMP_IF_ZERO(local, nothing);
  LOAD(a, variable);
  LOAD(b, per_thread);
  return a + b + local;
nothing:
  return -1;
}

__attribute__((noinline)) static void *caller(void) {
  volatile char frame[100];
  frame[per_thread] = 0;
  return __builtin_return_address(0);
}

PRI_ENTRY(1) long call_distance(void) {
  char *first = caller();
  return (char *)caller() - first;
}

int main(void) {
  assert(total(2) == 42 && total(0) == -1);
  const long distance = call_distance();
  assert(distance > 0 && distance < 100);
}
