/* Reports a made-up fault: reporter [access|crash|TRAP [THREADS]]. */
#include "runtime/core/report.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

char key[32] __asm__("key.hive.vault");
static int kind;

__asm__(".section .rodata\n"
        "name: .asciz \"vault\"\n"
        ".p2align 3\n"
        ".globl __hive_image\n"
        "__hive_image: .quad 1, 1\n"
        ".zero 96\n"
        ".quad __hive_image\n"
        ".quad name, 0, __start_vault, __stop_vault, 0, 0, 0, 0, 0, 0\n");

#ifdef SECURE
unsigned long getauxval(unsigned long type) { return type == AT_SECURE; }
#endif

__attribute__((noinline)) static uintptr_t call_site(void) {
  return (uintptr_t)__builtin_return_address(0);
}

__attribute__((always_inline)) static inline void
inner(struct hive_fault *fault) {
  fault->frames[0] = call_site() - 4;
}

void outer(struct hive_fault *fault) __asm__("outer.hive.vault");
__attribute__((noinline, section("vault"))) void
outer(struct hive_fault *fault) {
  inner(fault);
  fault->frames[1] = (uintptr_t)__builtin_return_address(0);
}

__attribute__((noinline)) static void *fail(void *unused) {
  struct hive_fault fault = {.kind = kind, .signal = SIGSEGV, .depth = 2};
  if (kind == HIVE_FAULT_ACCESS) {
    fault.owner = 1;
    fault.region = HIVE_REGION_GLOBAL;
    fault.address = (uintptr_t)&key[5];
  } else {
    fault.actor = 1;
  }
  outer(&fault);
  hive_report(&fault);
}

static void carry_on(int number) { _exit(0); }
static void at_exit(void) { puts("the program ran on"); }

int main(int argc, char **argv) {
  hive_read_options();
  if (argc < 2)
    return 0;
  signal(SIGABRT, carry_on);
  atexit(at_exit);
  kind = *argv[1] == 'a'   ? HIVE_FAULT_ACCESS
         : *argv[1] == 'c' ? HIVE_FAULT_CRASH
                           : atoi(argv[1]);
  for (int i = argc > 2 ? atoi(argv[2]) : 0; i > 0; i--)
    pthread_create(&(pthread_t){0}, NULL, fail, NULL);
  flockfile(stderr);
  fail(NULL);
}
