// The unwinder finds the return addresses that the compiler knows.
// DEFINE: %{build} = %plain_cc -fasynchronous-unwind-tables \
// DEFINE:   -Wl,--eh-frame-hdr,%S/Inputs/unwind.ld \
// DEFINE:   %s -o %t
// RUN: %{build} -O0 && %run %t
// RUN: %{build} -O2 -fomit-frame-pointer && %run %t
// RUN: %{build} -Os -mbranch-protection=pac-ret+b-key && %run %t

// It is freestanding.
// RUN: llvm-ar p %libdir/aarch64/libhive-trusted.a unwind.o | llvm-nm - \
// RUN:   | FileCheck %s --implicit-check-not=" U "
// CHECK: T hive_unwind_step

#include "runtime/core/unwind.h"

#include <assert.h>

extern const char index_start[], index_end[];

static bool step(struct hive_frame *frame, hive_stack_reader *read) {
  struct hive_range tables = {(uintptr_t)index_start, (uintptr_t)index_end};
  return hive_unwind_step(frame, tables, read);
}

#define FRAME __attribute__((noinline, disable_tail_calls))
#define NOTE_CALLER() (callers[depth++] = __builtin_return_address(0))

static void *callers[8];
static unsigned depth;

static bool read_word(uintptr_t address, uintptr_t *word) {
  *word = *(uintptr_t *)address;
  return true;
}

static bool refuse(uintptr_t address, uintptr_t *word) { return false; }

FRAME void walk(void) {
  NOTE_CALLER();
  struct hive_frame frame = {0};
  __asm__ volatile("adr %0, .; mov %1, sp; mov %2, x29"
                   : "=&r"(frame.pc), "=&r"(frame.sp), "=&r"(frame.fp));
  assert(!step(&frame, refuse));
  assert(depth == 4);
  while (depth) {
    assert(step(&frame, read_word));
    assert(frame.pc == (uintptr_t)callers[--depth] && frame.is_return);
  }
}

// Its frame address comes from x29, which its callee must restore.
FRAME void variable_frame(unsigned size) {
  volatile char bytes[size];
  bytes[0] = 0;
  NOTE_CALLER();
  walk();
}

// Its offsets take several bytes, and it has two ways out.
FRAME void large_frame(unsigned size) {
  volatile char bytes[100000];
  bytes[size] = NOTE_CALLER() != 0;
  if (__builtin_expect(bytes[size], 1) == 0)
    return;
  variable_frame(size);
}

FRAME void first(unsigned size) {
  NOTE_CALLER();
  large_frame(size);
}

FRAME int leaf(int value) { return value + 1; }

int main(int argc, char **argv) {
  first(argc + 40);

  // On entry, the return address is still in x30; after a call it is not.
  struct hive_frame entry = {(uintptr_t)leaf, 0x1000, 0, 0x2000, false};
  assert(step(&entry, refuse));
  assert(entry.pc == 0x2000 && entry.sp == 0x1000);
  struct hive_frame stale = {(uintptr_t)leaf + 4, 0x1000, 0, 0x2000, true};
  assert(!step(&stale, refuse));

  assert(!step(&(struct hive_frame){.pc = 4}, read_word));
  assert(!step(&(struct hive_frame){.pc = -4UL}, read_word));
}
