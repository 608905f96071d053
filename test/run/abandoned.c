// Calls and handlers that a jump leaves take up no room afterwards, wherever on
// its stack the host enters next.
//
// RUN: %hive_cc -O2 -pthread -DHIVE_DISABLE %s -o %t && %run %t
// RUN: %hive_cc -O2 -pthread %s -o %t && %run %t
// RUN: %hive_cc -O2 -pthread %other_host %s -o %t && %run %t

#include "Inputs/check.h"

#include <hive.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <ucontext.h>

#define KEPT __attribute__((noinline))

static sigjmp_buf back;

KEPT PRI_ENTRY(1) uintptr_t frame_address(void) {
  volatile char local;
  volatile uintptr_t address = (uintptr_t)&local;
  return address;
}

// With no function to call, it faults.
KEPT PRI_ENTRY(1) void fail(void (*how)(int)) {
  volatile char buffer[100];
  if (!how)
    __builtin_trap();
  how(buffer[0] = 0);
  buffer[1] = 0;
}

void jump(int unused) { siglongjmp(back, 1); }

static void catch_in_host(void (*how)(int)) {
  if (!sigsetjmp(back, 1))
    fail(how);
}

PRI_ENTRY(2) void catch_in_domain(void (*how)(int)) { catch_in_host(how); }

// Each round enters from further down.
KEPT static uintptr_t descend(int rounds, void (*attempt)(void (*)(int)),
                              void (*how)(int)) {
  volatile char frame[2048];
  frame[0] = 0;
  if (!rounds)
    return frame_address() + frame[0];
  attempt(how);
  return descend(rounds - 1, attempt, how) + frame[0];
}

static void do_nothing(void (*how)(int)) {}

static void expect_no_pile(void (*attempt)(void (*)(int)), void (*how)(int)) {
  uintptr_t before = descend(10, do_nothing, NULL);
  EXPECT(descend(10, attempt, how) == before);
}

static void on_fault(void (*handler)(int), int flags) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
  sigaction(SIGILL, &action, NULL);
  sigaction(SIGTRAP, &action, NULL);
}

#ifdef __GLIBC__
static ucontext_t context, other;

static void set_context(int unused) { setcontext(&context); }

static void catch_context(void (*how)(int)) {
  volatile int has_failed = 0;
  getcontext(&context);
  if (!has_failed++)
    fail(how);
}

// A handler swaps to a coroutine, which enters, jumps, and swaps back.
static void coroutine(void) {
  catch_in_host(jump);
  setcontext(&context);
}

static void visit_coroutine(int number) { swapcontext(&context, &other); }

static void interrupt(int unused) { raise(SIGUSR1); }

static void test_contexts(void) {
  on_fault(set_context, 0);
  expect_no_pile(catch_context, set_context);
  expect_no_pile(catch_context, NULL);

  static char stack[1 << 17];
  getcontext(&other);
  other.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  makecontext(&other, coroutine, 0);
  struct sigaction action = {.sa_handler = visit_coroutine,
                             .sa_flags = SA_ONSTACK};
  sigaction(SIGUSR1, &action, NULL);
  fail(interrupt);
}
#else
static void test_contexts(void) {}
#endif

static void *test(void *unused) {
  static char alternate[1 << 17];
  sigaltstack(&(stack_t){.ss_sp = alternate, .ss_size = sizeof alternate},
              NULL);
  for (int i = 0; i < 2; i++) {
    on_fault(jump, i ? SA_ONSTACK : 0);
    expect_no_pile(catch_in_host, jump);
    expect_no_pile(catch_in_host, NULL);
    expect_no_pile(catch_in_domain, jump);
    expect_no_pile(catch_in_domain, NULL);
  }
  test_contexts();
  return NULL;
}

int main(void) {
  pthread_t thread;
  test(NULL);
  EXPECT(pthread_create(&thread, NULL, test, NULL) == 0);
  EXPECT(pthread_join(thread, NULL) == 0);
}
