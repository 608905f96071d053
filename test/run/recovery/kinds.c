// Each kind of fault returns the entry's value, says what happened and where,
// and leaves the domain as it started.
//
// RUN: %each_kind 'ordinary instances sandbox' -fstack-protector-strong -lm
// RUN: %each_kind 'ordinary all-flags' -O0 -fstack-protector-strong -lm
//
// Unprotected, and with nothing to handle it, each ends the program.
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -lm -o %t.plain
// RUN: not --crash %run %t.plain wild
// RUN: not %run %t.ordinary wild 2>&1 | FileCheck %s --check-prefix=FATAL
// RUN: not %run %t.sandbox wild 2>&1 | FileCheck %s --check-prefix=FATAL
// FATAL: ERROR: Hive: crash
// RUN: not %run %t.ordinary divide 2>&1 | FileCheck %s --check-prefix=DIVIDE
// DIVIDE: domain box got SIGFPE
// RUN: not --crash %run %t.sandbox assert 2>&1 | FileCheck %s --check-prefix=ASSERT
// ASSERT: {{Assertion.*size == 0}}
// RUN: not --crash %run %t.ordinary abort
// RUN: not --crash %run %t.ordinary host

#include "Inputs/recovery.h"

#include <assert.h>
#include <fenv.h>
#include <signal.h>
#include <unistd.h>

PRI_VAR(other) static int secret;
PRI_ENTRY(other) int *find_secret(void) { return &secret; }
static int *stolen;
static void (*volatile wild_function)(void) = (void (*)(void))0xdead0000;
static volatile int zero;

PRI_VAR(box) static int counted = 5, zeroed[100000], *pointer = &counted;
PRI_VAR(box) static _Thread_local int own = 9;
PRI_VAR(box) static char *block;

HIVE_HOST static void breathe(void) {}
HIVE_HOST static void crash_in_host(void) { crash(); }
HIVE_ALLOW(box, breathe);
HIVE_ALLOW(box, crash_in_host);

static int recurse(volatile char *outer) {
  volatile char frame[200];
  frame[0] = *outer;
  return recurse(frame) + frame[0];
}

static int recurse_without_locals(int calls_out) {
  if (calls_out)
    breathe();
  int depth = zero ? 0 : recurse_without_locals(calls_out);
  return depth + zero;
}

__attribute__((noinline)) static void smash(size_t size) {
  char frame[16];
  char *volatile start = frame;
  memset(start, 'A', size);
}

__attribute__((noinline)) static int misbehave(const char *how, size_t size) {
  volatile char above_canary[64];
  above_canary[size % 64] = 0;
  counted++, own++, zeroed[99999]++, pointer = NULL;
  block = memset(malloc(5000), 1, 5000);
  if (!strcmp(how, "violation"))
    return *stolen;
  if (!strcmp(how, "wild"))
    return *nowhere;
  if (!strcmp(how, "libc"))
    return strlen((char *)nowhere);
  if (!strcmp(how, "call"))
    wild_function();
  if (!strcmp(how, "data-stack"))
    return recurse(block);
  if (!strcmp(how, "control-stack"))
    return recurse_without_locals(0);
  if (!strcmp(how, "stack-in-gate"))
    return recurse_without_locals(1);
  if (!strcmp(how, "canary"))
    smash(size);
  if (!strcmp(how, "divide"))
    return (int)size / zero;
  if (!strcmp(how, "abort"))
    abort();
  if (!strcmp(how, "assert"))
    assert(size == 0);
  if (!strcmp(how, "free"))
    free(block + 16);
  if (!strcmp(how, "trap"))
    __builtin_trap();
  if (!strcmp(how, "host"))
    crash_in_host();
  return 0;
}

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int handled(const char *how, size_t size) {
  return misbehave(how, size);
}

PRI_ENTRY(box) int unhandled(const char *how, size_t size) {
  return misbehave(how, size);
}

PRI_ENTRY(box) HIVE_ON_FAULT(0) int is_fresh(void) {
  char *next = malloc(5000);
  int is_blank = !((volatile char *)next)[4000];
  free(next);
  return counted == 5 && own == 9 && !zeroed[99999] && pointer == &counted &&
         !block && is_blank;
}

static void expect_fault(const char *how, const char *kind, const char *text) {
  printf("%s\n", how);
  errno = EDOM;
  EXPECT(handled(how, 48) == FAILED);
  EXPECT(errno == EDOM && fegetround() == FE_UPWARD);
  char line[200];
  hive_describe_fault(hive_last_fault(), line, sizeof line);
  printf("  %s\n", line);
  EXPECT(is_fault(kind, "box") && strstr(line, text));
  EXPECT(is_fresh());
  EXPECT(!hive_last_fault());
}

static void on_signal(int number) { _exit(3); }

int main(int argc, char **argv) {
  hive_instance instance = open_box();
  stolen = find_secret();
  if (!IS("pass"))
    return (IS("host") ? handled : unhandled)(argv[1], 48);

  EXPECT(!hive_last_fault());
  sigset_t mask;
  sigemptyset(&mask);
  sigaddset(&mask, SIGUSR1);
  sigprocmask(SIG_SETMASK, &mask, NULL);
  fesetround(FE_UPWARD);
  // The program's own handlers see only the faults that no entry handles.
  signal(SIGSEGV, on_signal);
  signal(SIGFPE, on_signal);
  signal(SIGABRT, on_signal);

  expect_fault("violation", "access-violation", "in misbehave,");
  expect_fault("wild", "crash", "(signal 11) in misbehave, domain 'box'");
  expect_fault("libc", "crash", "strlen");
  expect_fault("call", (KIND)&HIVE_SANDBOX ? "bad-call" : "crash", "");
  expect_fault("data-stack", "stack-overflow", "");
  expect_fault("control-stack", "stack-overflow", "");
  expect_fault("stack-in-gate", "stack-overflow", "");
  expect_fault("canary", "stack-smashing", "in smash,");
  expect_fault("divide", "crash", "(signal 8) in misbehave,");
  expect_fault("abort", "abort", "in misbehave,");
  expect_fault("assert", "abort", "in misbehave,");
  expect_fault("free", "invalid-free", "");
  expect_fault("trap", "crash", "in misbehave,");

  handled("violation", 0);
  EXPECT(hive_last_fault()->address == stolen);
  EXPECT(hive_last_fault()->instance == ((KIND)&HIVE_TRANSIENT ? 0 : instance));
  sigprocmask(SIG_SETMASK, NULL, &mask);
  EXPECT(sigismember(&mask, SIGUSR1) && !sigismember(&mask, SIGUSR2));

  // Without a fault, only a transient domain forgets.
  EXPECT(handled("nothing", 0) == 0 && !hive_last_fault());
  EXPECT(is_fresh() == !!((KIND)&HIVE_TRANSIENT));
}
