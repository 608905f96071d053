// An overflow of a domain's local finds no code address to replace: neither a
// return address, nor what setjmp saved. Nor can a forged list of sites revive
// the frame that a jump has left.
//
// RUN: %hive_cc -O2 -I%src -DHIVE_DISABLE -fno-stack-protector %s -o %t.plain
// RUN: %run %t.plain overflow | FileCheck %s --check-prefix=PLAIN
// RUN: %hive_cc -O2 -I%src %s -o %t
// RUN: %hive_cc -O2 -I%src -DFLAGS=HIVE_INSTANCES %s -o %t.instances
// RUN: %run %t overflow | FileCheck %s
// RUN: %run %t.instances overflow | FileCheck %s
// RUN: %run %t deep 8000 | FileCheck %s --check-prefix=DEEP
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t deep 9000 2>&1 | FileCheck %s --check-prefix=FULL
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t jumped 2>&1 | FileCheck %s --check-prefix=DEAD
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t abandoned 2>&1 | FileCheck %s --check-prefix=DEAD
// RUN: env HIVE_OPTIONS=symbolize=0 not %run %t.instances aimed 2>&1 | FileCheck %s --check-prefix=AIMED
//
// PLAIN: hijacked
// CHECK: 0 code addresses
// DEEP: landed
// FULL: ERROR: Hive: stack-overflow
// DEAD: ERROR: Hive: bad-longjmp
// AIMED: ERROR: Hive: access-violation

#include "runtime/core/abi.h"

#include <hive.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef FLAGS
HIVE_DOMAIN(parser, FLAGS);
#endif

#define PRIVATE PRI_FUN(parser) __attribute__((noinline))

void hijacked(void) {
  write(1, "hijacked\n", 9);
  _exit(0);
}

// Where the caller will go on.
PRIVATE static uintptr_t here(void) {
  return (uintptr_t)__builtin_return_address(0);
}

PRIVATE static int overflow(uintptr_t code, const volatile void *end) {
  volatile uintptr_t words[2], *volatile word = words;
  int found = 0;
  for (; word < (const volatile uintptr_t *)end; word++)
    if (word != &words[0] && *word - (code - 256) < 512 && *word != code) {
      *word = (uintptr_t)hijacked;
      found++;
    }
  return found;
}

PRIVATE static int parse(const volatile void *end) {
  jmp_buf on_error;
  volatile int found = 0;
  if (!setjmp(on_error)) {
    found = overflow(here(), end);
    longjmp(on_error, 1);
  }
  return found;
}

PRI_ENTRY(parser) int try_overflow(void) {
  volatile char top[16];
  return parse(top) + top[0] * 0;
}

// With an arbitrary write, and the address.
PRI_ENTRY(parser) void aim(void) {
#ifdef __x86_64__
  *(volatile uintptr_t *)hive_lane_pointer() = 0;
#else
  uintptr_t sp;
  __asm__ volatile("mov %0, sp" : "=r"(sp));
  *(volatile uintptr_t *)sp = 0;
#endif
}

static jmp_buf outer, inner;

PRIVATE static void descend(int depth) {
  jmp_buf unused;
  if (!setjmp(unused) && depth)
    descend(depth - 1);
  longjmp(outer, 1);
}

PRI_ENTRY(parser) void go_deep(int depth) {
  if (setjmp(outer))
    puts("landed");
  else
    descend(depth);
}

PRIVATE static volatile uint32_t *list_of_sites(void) {
  return (volatile uint32_t *)(hive_current_lane() + HIVE_LANE_SITES);
}

static uint32_t old_list;

void leave_from_host(void) { longjmp(outer, 1); }

// The padding keeps the site, and the frame, below whatever runs afterwards.
PRIVATE static void set_and_leave(int depth, bool from_host) {
  volatile char padding[256];
  if (depth) {
    set_and_leave(depth - 1, from_host);
  } else if (setjmp(inner)) {
    hijacked();
  } else {
    old_list = *list_of_sites();
    if (from_host)
      leave_from_host();
    longjmp(outer, 1);
  }
  padding[0] = 0;
  __asm__ volatile("" : : "r"(padding));
}

PRI_ENTRY(parser) void revive(void) {
  *list_of_sites() = old_list;
  longjmp(inner, 1);
}

PRI_ENTRY(parser) void jump_over(void) {
  if (!setjmp(outer))
    set_and_leave(50, false);
  revive();
}

PRI_ENTRY(parser) void be_abandoned(void) { set_and_leave(50, true); }

// Its frames cover the dead ones on the control stack.
PRIVATE static void revive_from_below(int depth) {
  if (depth)
    revive_from_below(depth - 1);
  else
    revive();
  __asm__ volatile("");
}

PRI_ENTRY(parser) void come_back(void) { revive_from_below(1000); }

int main(int argc, char **argv) {
#ifdef FLAGS
  hive_select(hive_create("parser"));
#endif
  if (strcmp(argv[1], "overflow") == 0)
    printf("%d code addresses\n", try_overflow());
  else if (strcmp(argv[1], "aimed") == 0)
    aim();
  else if (strcmp(argv[1], "deep") == 0)
    go_deep((int)strtol(argv[2], NULL, 10));
  else if (strcmp(argv[1], "jumped") == 0)
    jump_over();
  else if (!setjmp(outer))
    be_abandoned();
  else
    come_back();
}
