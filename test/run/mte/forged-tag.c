// A pointer's tag is worth nothing in masked code: domains always, and the host
// on request. An unmasked host can forge one, as the manual says.
//
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 %s -o %t
// RUN: %stopped %t domain | FileCheck %s
// RUN: %stopped %t offset | FileCheck %s
// RUN: %run %t host | FileCheck %s --check-prefix=FORGED
// RUN: %hive_cc -O2 -fhive-masks=bfxil %s -o %t
// RUN: %stopped %t domain | FileCheck %s
// RUN: %stopped %t offset | FileCheck %s
// RUN: %hive_cc -O2 -fhive-mask-host %s -o %t
// RUN: %stopped %t host | FileCheck %s
//
// CHECK: ERROR: Hive: access-violation
// FORGED: stole ABCDEFGHIJKLMNO

#include "../Inputs/secret.h"

#include <hive.h>
#include <stdint.h>
#include <string.h>

PRI_VAR(1) static char key[SECRET_SIZE];

// The pointer with the very tag that the memory has.
PRI_ENTRY(1) uintptr_t forge(void) {
  uintptr_t tag = 1UL << 56;
#ifndef HIVE_DISABLE
  __asm__("and %0, x18, #0xff00000000000000" : "=r"(tag));
#endif
  write_secret(key);
  return (uintptr_t)key | tag;
}

PRI_ENTRY(2) void steal_at(uintptr_t address) { steal((char *)address); }

// The tag arrives in the index of a register-offset load.
PRI_ENTRY(2) void steal_by_offset(const volatile char *base, size_t offset) {
  char copy[SECRET_SIZE];
  for (int i = 0; i < SECRET_SIZE; i++)
    copy[i] = base[offset + i];
  steal(copy);
}

int main(int argc, char **argv) {
  uintptr_t forged = forge();
  if (strcmp(argv[1], "domain") == 0)
    steal_at(forged);
  else if (strcmp(argv[1], "offset") == 0)
    steal_by_offset(argv[0], forged - (uintptr_t)argv[0]);
  else
    steal((char *)forged);
}
