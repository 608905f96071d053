// longjmp lands in a domain from wherever C allows, and leaves every stack as it
// was. A public jmp_buf gives no register away, and cannot revive a dead frame.
//
// RUN: %hive_cc -O2 -D_GNU_SOURCE -DHIVE_DISABLE %s -o %t.plain
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: %hive_cc -O0 -D_GNU_SOURCE %s -o %t && %run %t | FileCheck %s
// RUN: %hive_cc -O2 -D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -static %s -o %t && %run %t | FileCheck %s
// RUN: %hive_cc -O2 -D_GNU_SOURCE %s -o %t && %run %t | FileCheck %s
// RUN: not %run %t returned 2>&1 | FileCheck %s --check-prefix=DEAD
// RUN: not %run %t abandoned 2>&1 | FileCheck %s --check-prefix=DEAD
// RUN: not %run %t jumped-over 2>&1 | FileCheck %s --check-prefix=DEAD
//
// PLAIN: register in buffer 1
// CHECK: register in buffer 0
// DEAD: ERROR: Hive: bad-longjmp

#include "Inputs/check.h"
#include "Inputs/machine.h"

#include <hive.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#define SECRET 0x5ec2e75ec2e7

typedef void action(void);

static sigjmp_buf target, outer;
static volatile sig_atomic_t armed;

static inline uintptr_t frame_address(void) {
  volatile char local;
  volatile uintptr_t address = (uintptr_t)&local;
  return address;
}

PRI_ENTRY(1) uintptr_t first_frame(void) { return frame_address(); }
PRI_ENTRY(2) uintptr_t second_frame(void) { return frame_address(); }

PRI_ENTRY(1) int catch_all(action *body, int rounds) {
  char text[64];
  volatile int caught = 0;
  strcpy(text, "intact");
  __asm__ volatile("" : : "r"(text) : "memory");
  while (caught < rounds)
    if (sigsetjmp(target, 1) == 7) {
      caught++;
    } else {
      armed = 1;
      body();
    }
  return strcmp(text, "intact") == 0;
}

void from_host(void) { siglongjmp(target, 7); }
PRI_ENTRY(1) void from_same(void) { siglongjmp(target, 7); }
PRI_ENTRY(2) void from_other(void) { siglongjmp(target, 7); }

void reenter(void) { from_same(); }
PRI_ENTRY(2) void through_other(void) { from_same(); }
PRI_ENTRY(2) void through_both(void) { reenter(); }

PRI_ENTRY(1) void spin_in_same(void) {
  ualarm(1000, 1000);
  for (;;)
    __asm__ volatile("");
}

void spin_in_host(void) {
  ualarm(1000, 1000);
  for (;;)
    __asm__ volatile("");
}

PRI_ENTRY(2) void spin_on_gates(void) {
  ualarm(1000, 1000);
  for (;;)
    first_frame();
}

// A spare signal stops the timer. On an emulated machine a handler can outlast
// its period, and nothing else would run.
void host_handler(int number) {
  if (armed) {
    armed = 0;
    from_host();
  }
  ualarm(0, 0);
}

PRI_ENTRY(1) void domain_handler(int number) {
  if (armed) {
    armed = 0;
    siglongjmp(target, 7);
  }
  ualarm(0, 0);
}

PRI_ENTRY(2) int around(action *body, int rounds) {
  return catch_all(body, rounds);
}

static void test(action *body, int rounds) {
  uintptr_t first = first_frame(), second = second_frame();
  EXPECT(catch_all(body, rounds) && around(body, rounds));
  EXPECT(first_frame() == first && second_frame() == second);
}

static void test_handler(void (*handler)(int), int flags) {
  armed = 0;
  struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
  sigaction(SIGALRM, &action, NULL);
  test(spin_in_same, 10);
  test(spin_in_host, 10);
  test(spin_on_gates, 30);
  ualarm(0, 0);
}

PRI_ENTRY(1) void set_with_secret(void) {
  register uint64_t secret __asm__(SAVED_REGISTER) = SECRET;
  __asm__ volatile("" : "+r"(secret));
  sigsetjmp(target, 0);
  __asm__ volatile("" : : "r"(secret));
}

void leave_for_host(void) { siglongjmp(outer, 1); }

PRI_ENTRY(2) void jump_over(void) {
  if (!sigsetjmp(outer, 0))
    catch_all(leave_for_host, 1);
}

static void jump_to_dead_frame(const char *how) {
  if (strcmp(how, "returned") == 0)
    set_with_secret();
  else if (strcmp(how, "jumped-over") == 0)
    jump_over();
  else if (!sigsetjmp(outer, 0))
    catch_all(leave_for_host, 1);
  first_frame(); // A gate notices here that the call is over.
  from_host();
}

int main(int argc, char **argv) {
  if (argc > 1)
    jump_to_dead_frame(argv[1]);

  action *const bodies[] = {from_host, from_same,     from_other,
                            reenter,   through_other, through_both};
  for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
    test(bodies[i], 200);

  // In this frame, the other stack lies above every call that it interrupts.
  char alternate[1 << 17];
  sigaltstack(&(stack_t){.ss_sp = alternate, .ss_size = sizeof alternate}, 0);
  test_handler(host_handler, 0);
  test_handler(host_handler, SA_ONSTACK);
  test_handler(domain_handler, 0);
  test_handler(domain_handler, SA_ONSTACK);

  uint64_t secret = SECRET;
  set_with_secret();
  printf("register in buffer %d\n",
         memmem(target, sizeof target, &secret, sizeof secret) != NULL);
}
