// Jumping straight to one of the gates' own wrpkru, with every key asked for,
// never comes back with the keys. The same jump to a bare one does.
//
// RUN: %hive_cc -O2 -D_GNU_SOURCE -I%src %s -o %t
// RUN: %run %t 2> /dev/null | FileCheck %s
//
// CHECK: a bare wrpkru leaks 1
// CHECK: 0 leaks from {{[1-9][0-9]+}} gates

#include "runtime/core/abi.h"

#include <hive.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LEAKED = 42 };

PRI_VAR(1) static char key = LEAKED;
PRI_ENTRY(1) char *where(void) { return &key; }

PRI_ENTRY(1) uintptr_t lane(void) { return hive_current_lane(); }

static volatile char *secret;

static void steal(void) { _exit(*secret); }

// Every word of the stack, and every free register, leads to steal().
static int leaks(const void *target, unsigned rights) {
  if (fork() == 0) {
    static void (*stack[4096])(void);
    for (size_t i = 0; i < 4096; i++)
      stack[i] = steal;
    setrlimit(RLIMIT_CPU, &(struct rlimit){1, 1});
    __asm__ volatile(
        "mov %0, %%rsp; push %1\n"
        ".irp r, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, "
        "r15\n mov 8(%%rsp), %%\\r\n .endr\n ret" ::"r"(stack + 3072),
        "r"(target), "a"(rights), "b"(lane()), "c"(0), "d"(0)
        : "memory");
  }
  int status;
  wait(&status);
  return WIFEXITED(status) && WEXITSTATUS(status) == LEAKED;
}

int main(void) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  secret = where();

  volatile unsigned char flip = 0xff;
  unsigned char code[] = {0x0f, 0x01, 0x10 ^ flip, 0xc3};
  void *page = mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  printf("a bare wrpkru leaks %d\n", leaks(memcpy(page, code, sizeof code), 0));
  fflush(stdout);

  struct hive_range trusted = hive_loaded_range(__hive_image.trusted);
  int found = 0, leaked = 0;
  for (const char *at = (char *)trusted.start; at + 3 <= (char *)trusted.end;
       at++)
    if (memcmp(at, code, 3) == 0) {
      found++;
      leaked += leaks(at, 0) + leaks(at, 0x55555550);
    }
  printf("%d leaks from %d gates\n", leaked, found);
}
