// Whatever the host leaves in the flags, the floating-point state or its
// thread-local area, a domain keeps its secret and stays in its bounds.
// hostile-traps.test runs the cases that need a real processor.
//
// RUN: %hive_cc -O2 -D_GNU_SOURCE -DHIVE_DISABLE %s -lm -o %t.plain
// RUN: %hive_cc -O2 -D_GNU_SOURCE %s -lm -o %t
// RUN: %if x86_64 %{ %run %t.plain direction | FileCheck %s --check-prefix=BACKWARDS %}
// RUN: %if x86_64 %{ %run %t direction | FileCheck %s --check-prefix=FORWARDS %}
//
// A gate repairs a number that names no record, and faults on one that nobody
// has. gates.c tries another thread's.
// RUN: %run %t thread-locals 0 | FileCheck %s --check-prefix=FORWARDS
// RUN: %run %t thread-locals 16384 | FileCheck %s --check-prefix=FORWARDS
// RUN: not %run %t thread-locals 2 2>&1 | FileCheck %s --check-prefix=CAUGHT
//
// BACKWARDS: copied 4 bytes of the key
// FORWARDS: copied 0 bytes of the key
// CAUGHT: ERROR: Hive: {{access-violation|bad-}}

#include "../Inputs/machine.h"

#include <fenv.h>
#include <hive.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SECRET 0x5ec2e75ec2e7

PRI_VAR(1) static struct {
  char key[8], reply[8];
} data = {"KKKKKKKK", "reply"};
static char out[16];

// The ABI says that the direction flag is clear, and compilers rely on it.
PRI_ENTRY(1) __attribute__((noinline)) void reply(void (*before)(void)) {
  if (before)
    before();
#ifdef __x86_64__
  void *to = out + 8, *from = data.reply;
  size_t size = 5;
  __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
#else
  memcpy(out + 8, data.reply, 5);
#endif
}

PRI_ENTRY(1) __attribute__((noinline)) void compute(void) {
  register uint64_t key __asm__(SAVED_REGISTER) = SECRET;
  static volatile double zero, result;
  __asm__ volatile("" : "+r"(key));
#ifdef __x86_64__
  __asm__ volatile("movl $0, %0" : "=m"(out[1]));
#endif
  result = 1 / zero;
  __asm__ volatile("" : : "r"(key));
}

static void set_flags(uint64_t flags) {
#ifdef __x86_64__
  __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | flags);
#endif
}

static void clear_flags(void) {
#ifdef __x86_64__
  __builtin_ia32_writeeflags_u64(0);
#endif
}

HIVE_HOST static void set_direction(void) { set_flags(1 << 10); }

static void handler(int number, siginfo_t *info, void *context) {
  clear_flags();
  printf("the handler saw %s\n",
         CONTEXT_REGISTER((ucontext_t *)context) == SECRET ? "the key"
                                                           : "nothing");
  fflush(stdout);
  _exit(0);
}

#ifndef HIVE_DISABLE
extern _Thread_local size_t __hive_thread_number;
#endif

int main(int argc, char **argv) {
  struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO};
  sigaction(SIGFPE, &action, NULL);
  sigaction(SIGBUS, &action, NULL);
  reply(NULL);

  if (strcmp(argv[1], "direction") == 0) {
    set_direction();
    reply(NULL);
    clear_flags();
    reply(set_direction);
    clear_flags();
  } else if (strcmp(argv[1], "alignment") == 0) {
    set_flags(1 << 18);
    compute();
  } else if (strcmp(argv[1], "exceptions") == 0) {
#ifdef __GLIBC__
    feenableexcept(FE_DIVBYZERO);
#endif
    compute();
  } else {
#ifndef HIVE_DISABLE
    __hive_thread_number = strtoul(argv[2], NULL, 10);
    reply(NULL);
#endif
  }

  int copied = 0;
  for (size_t i = 0; i < sizeof out; i++)
    copied += out[i] == 'K';
  printf("copied %d bytes of the key\n", copied);
}
