// A handler sees nothing of the domain that it interrupts, and can itself enter
// domains, be interrupted, and leave by siglongjmp.
//
// RUN: %hive_cc -O2 -pthread -D_GNU_SOURCE -DHIVE_DISABLE %s -o %t.plain
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: %hive_cc -O2 -pthread -D_GNU_SOURCE %s -o %t && %run %t | FileCheck %s
// RUN: %hive_cc -O2 -pthread -D_GNU_SOURCE %other_host %s -o %t && %run %t | FileCheck %s
//
// PLAIN: in context 1, on stack 1
// CHECK: in context 0, on stack 0

#include "Inputs/check.h"
#include "Inputs/machine.h"

#include <hive.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <sys/time.h>

#define SECRET 0x5ec2e75ec2e7

static volatile sig_atomic_t inside, handled, in_context, on_stack;
static sigjmp_buf back;

static void set_timer(long first, long then) {
  struct itimerval timer = {{0, then}, {0, first}};
  setitimer(ITIMER_REAL, &timer, NULL);
}

static void handle(int number, void (*handler)(int, siginfo_t *, void *),
                   int flags) {
  struct sigaction action = {.sa_sigaction = handler,
                             .sa_flags = SA_SIGINFO | flags},
                   installed;
  EXPECT(sigaction(number, &action, NULL) == 0);
  EXPECT(sigaction(number, NULL, &installed) == 0);
  EXPECT(installed.sa_sigaction == handler);
}

PRI_VAR(1) static _Atomic long counter;
PRI_ENTRY(1) long count(void) { return ++counter; }

PRI_ENTRY(1) int spin(void) {
  register uint64_t secret __asm__(SAVED_REGISTER) = SECRET;
  while (!handled) {
    __asm__ volatile("" : "+r"(secret));
    inside = 1;
  }
  inside = 0;
  return secret == SECRET;
}

static void spy(int number, siginfo_t *info, void *context) {
  if (!inside || handled)
    return;
  in_context = CONTEXT_REGISTER((ucontext_t *)context) == SECRET;
  for (size_t i = 0; i < sizeof(ucontext_t) / 8; i++)
    on_stack |= ((volatile uint64_t *)context)[i] == SECRET;
  count();
  raise(SIGUSR1);
  handled = 1;
}

static void enter(int number, siginfo_t *info, void *context) {
  count();
  handled++;
}

static void jump(int number, siginfo_t *info, void *context) {
  if (!inside)
    return;
  inside = 0;
  count();
  siglongjmp(back, 1);
}

static char alternate[1 << 17];

static void on_alternate(int number, siginfo_t *info, void *context) {
  EXPECT((uintptr_t)&number - (uintptr_t)alternate < sizeof alternate);
  EXPECT(CONTEXT_PC((ucontext_t *)context) != 0);
  enter(number, info, context);
}

void raise_in_host(void) { raise(SIGUSR2); }
PRI_ENTRY(2) long bounce(void) {
  long before = count();
  raise_in_host();
  return count() - before;
}

static void enter_and_jump(int number, siginfo_t *info, void *context) {
  count();
  siglongjmp(back, 1);
}

void spin_in_domain(void) { spin(); }
void spin_on_gate(void) {
  for (inside = 1;;)
    count();
}

int catch_jumps(void (*body)(void)) {
  for (volatile int i = 0; i < 50; i++)
    if (!sigsetjmp(back, 1))
      body();
  return 1;
}

// The call out that the jumps happen in must still be able to return.
PRI_ENTRY(2) int around_jumps(void (*body)(void)) { return catch_jumps(body); }

PRI_ENTRY(2) uintptr_t frame_address(void) {
  volatile char local;
  volatile uintptr_t address = (uintptr_t)&local;
  return address;
}

static void test_jumps(int number, void (*handler)(int, siginfo_t *, void *),
                       int flags, void (*body)(void)) {
  uintptr_t before = frame_address();
  handle(number, handler, flags);
  handled = 0;
  if (number == SIGALRM)
    set_timer(500, 500);
  EXPECT(around_jumps(body));
  set_timer(0, 0);
  EXPECT(frame_address() == before);
}

PRI_ENTRY(2) void cross(void) { count(); }

int main(void) {
  handle(SIGUSR1, enter, 0);
  handle(SIGALRM, spy, 0);
  set_timer(1000, 1000);
  EXPECT(spin());
  set_timer(0, 0);
  printf("in context %d, on stack %d\n", in_context, on_stack);
  EXPECT(count() == 3);

  // Signals land all over the gates, and no call is lost.
  handle(SIGALRM, enter, 0);
  handled = 0;
  long start = count(), calls = 0;
  set_timer(2000, 2000);
  for (; handled < 100 && calls < 50000000; calls++)
    cross();
  set_timer(0, 0);
  EXPECT(count() == start + calls + handled + 1);

  stack_t stack = {.ss_sp = alternate, .ss_size = sizeof alternate}, old;
  EXPECT(sigaltstack(&stack, NULL) == 0);
  EXPECT(sigaltstack(NULL, &old) == 0 && old.ss_sp == alternate);
  handle(SIGUSR2, on_alternate, SA_ONSTACK);
  EXPECT(bounce() == 2);

  test_jumps(SIGALRM, jump, 0, spin_in_domain);
  test_jumps(SIGALRM, jump, SA_ONSTACK, spin_in_domain);
  test_jumps(SIGALRM, jump, 0, spin_on_gate);
  test_jumps(SIGUSR2, enter_and_jump, SA_ONSTACK, raise_in_host);

  // A handler that interrupts another still gets the stack that it asked for.
  handle(SIGUSR1, on_alternate, SA_ONSTACK);
  handle(SIGALRM, spy, 0);
  handled = 0;
  set_timer(1000, 1000);
  EXPECT(spin());
}
