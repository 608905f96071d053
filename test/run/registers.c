// No register crosses a boundary, in any of the four directions.
//
// An instance may not hold inline assembly.
// UNSUPPORTED: as-instances && pku
// RUN: %hive_cc -O2 -fomit-frame-pointer -DHIVE_DISABLE %s %S/Inputs/%arch/registers.S -o %t.plain
// RUN: %hive_cc -O2 -fomit-frame-pointer %s %S/Inputs/%arch/registers.S -o %t
// RUN: %run %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: %run %t | FileCheck %s
//
// PLAIN: return {{[1-9][0-9]*}}, call out {{[1-9][0-9]*}}, entry {{[1-9][0-9]*}}, resume {{[1-9][0-9]*}}, domain to domain {{[1-9][0-9]*}}
// CHECK: return 0, call out 0, entry 0, resume 0, domain to domain 0

#ifdef __aarch64__
#include "Inputs/aarch64/registers.h"
#else
#include "Inputs/x86_64/registers.h"
#endif

#include <hive.h>
#include <stdio.h>

// In assembly, these mark every register that the host may write.
void call_with_marks(void (*function)(void));
void return_with_marks(void);

static long seen;

#define DEFINE_COUNTER(attribute, name)                                        \
  attribute __attribute__((noinline)) void name(void) { seen = COUNT_MARKS(); }

DEFINE_COUNTER(PRI_ENTRY(1), count_in_domain)
DEFINE_COUNTER(HIVE_HOST, count_in_host)

PRI_ENTRY(2) __attribute__((noinline)) void mark_and_return(void) { MARK(); }

PRI_ENTRY(2) void mark_and_call(void (*volatile function)(void)) {
  MARK();
  function();
}

PRI_ENTRY(1) void count_after_call_out(void) {
  return_with_marks();
  seen = COUNT_MARKS();
}

int main(void) {
  count_in_domain(); // The first entry takes the slow path.
  // These come first, as a Realm leaves the host's own marks where they are.
  mark_and_return();
  printf("return %ld, ", COUNT_MARKS());
  mark_and_call(count_in_host);
  printf("call out %ld, ", seen);
  call_with_marks(count_in_domain);
  printf("entry %ld, ", seen);
  count_after_call_out();
  printf("resume %ld, ", seen);
  mark_and_call(count_in_domain);
  printf("domain to domain %ld\n", seen);
}
