// A domain's registers stay out of the host's reach even if the host changes
// the size of later signal frames, or hides its record while it names a stack.
//
// RUN: %hive_cc -O2 -D_GNU_SOURCE -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 -D_GNU_SOURCE %s -o %t
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: %run %t | FileCheck %s
// Under cca the kernel never has the registers, whatever stack it is given.
// RUN: %if cca %{ %run %t raw | FileCheck %s %} \
// RUN: %else %{ not %run %t raw 2>&1 | FileCheck %s --check-prefix=RAW %}
//
// PLAIN: found 1
// CHECK: found 0
// RAW: ERROR: Hive: unprotected-signal

#include "Inputs/machine.h"

#include <hive.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#define SECRET 0x5ec2e75ec2e7

#ifdef HIVE_DISABLE
static size_t __hive_thread_number;
#else
extern _Thread_local size_t __hive_thread_number;
#endif

static volatile uint64_t stack[1 << 14];
static volatile sig_atomic_t inside, handled, found;

PRI_ENTRY(1) void nothing(void) { __asm__ volatile(""); }

PRI_ENTRY(1) __attribute__((noinline)) void spin(void) {
  register double secret __asm__(VECTOR_REGISTER);
  __asm__ volatile(SET_VECTOR : "=" VECTOR_CONSTRAINT(secret) : "r"(SECRET));
  while (!handled) {
    __asm__ volatile("" : "+" VECTOR_CONSTRAINT(secret));
    inside = 1;
  }
  __asm__ volatile(SET_VECTOR : "=" VECTOR_CONSTRAINT(secret) : "r"(0L));
}

__attribute__((noinline)) static int is_on_stack(void) {
  // Inverted, so that this function never puts the secret there itself.
  static volatile uint64_t inverse = ~(uint64_t)SECRET;
  for (size_t i = 0; i < sizeof stack / sizeof *stack; i++)
    if (stack[i] + inverse == UINT64_MAX)
      return 1;
  return 0;
}

static void handler(int number) {
  found |= is_on_stack();
  handled = inside;
}

int main(int argc, char **argv) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK};
  sigaction(SIGALRM, &action, NULL);
  nothing();

  stack_t alternate = {.ss_sp = (void *)stack, .ss_size = sizeof stack};
  volatile size_t *hint = &__hive_thread_number, number = *hint;
  *hint = 0;
  sigaltstack(&alternate, NULL);
  *hint = number;
  if (argc > 1)
    syscall(SYS_sigaltstack, &alternate, NULL);

  setitimer(ITIMER_REAL, &(struct itimerval){{0, 20000}, {0, 1000}}, NULL);
  spin();
  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
  prctl(PR_SVE_SET_VL, 16);
  raise(SIGALRM);

  printf("found %d\n", found);
}
