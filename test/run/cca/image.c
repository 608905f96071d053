// The monitor checks the code that it is given, and then keeps its own copy.
//
// RUN: %hive_cc -O2 %s -o %t
// RUN: %run %t | FileCheck %s --check-prefix=SEALED
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %run %t.plain | FileCheck %s --check-prefix=CHANGED
// SEALED: 1234 7
// CHANGED: 99 8
//
// In turn: stg, msr tco, svc.
// DEFINE: %{plant} = %python %S/Inputs/plant.py %t %t.bad 0x52809a40
// DEFINE: %{refused} = not %run %t.bad 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: %{plant} 0xd9200800 && %{refused}
// RUN: %{plant} 0xd503419f && %{refused}
// RUN: %{plant} 0xd4000001 && %{refused}
// REFUSED: ERROR: Hive: start-up-failed
// REFUSED-NEXT: the monitor found a forbidden instruction

#include "../Inputs/check.h"

#include <hive.h>
#include <stdint.h>
#include <sys/mman.h>

enum { MOV_1234 = 0x52809a40, MOV_99 = 0x52800c60 };

static const int constant = 7;

PRI_ENTRY(1) __attribute__((noinline)) int answer(void) { return 1234; }
PRI_ENTRY(1) __attribute__((noinline)) int load(const volatile int *word) {
  return *word;
}

#ifdef HIVE_DISABLE
#define CODE ((uint32_t *)answer)
#else
extern uint32_t code[] __asm__("__hive_window.hive.1");
#define CODE code
#endif

static void overwrite(void *at, uint32_t word) {
  void *page = (void *)((uintptr_t)at & -4096);
  EXPECT(!mprotect(page, 4096, PROT_READ | PROT_WRITE | PROT_EXEC));
  *(volatile uint32_t *)at = word;
  __builtin___clear_cache(at, (char *)at + sizeof word);
}

static void change_answer(uint32_t word) {
  uint32_t *at = CODE;
  while (*at != MOV_1234)
    at++;
  overwrite(at, word);
}

int main(void) {
  int (*volatile call)(void) = answer;
  change_answer(MOV_99);
  overwrite((void *)&constant, 8);
  printf("%d %d\n", call(), load(&constant));
}
