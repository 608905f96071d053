// The link fails however a forbidden instruction gets into the program.
// RUN: rm -rf %t && split-file %s %t && cd %t

// RUN: %hive_cc -O2 main.c clean.c -o clean
// RUN: hive-scan clean | FileCheck %s --check-prefix=CLEAN
// RUN: llvm-objcopy --strip-sections clean stripped
// RUN: hive-scan stripped | FileCheck %s --check-prefix=CLEAN
// CLEAN: accepted
// CLEAN: domain vault {{[0-9]+}} instructions tuned masks

// RUN: %hive_cc -DHIVE_DISABLE main.c clean.c -o plain
// RUN: hive-scan plain | FileCheck %s --check-prefix=PLAIN
// PLAIN: accepted, but it has no domain

// RUN: head -c 100000 clean > cut
// RUN: %exits 2 hive-scan cut 2>&1 | FileCheck %s --check-prefix=CUT
// CUT: cut: file is truncated

// RUN: not %hive_cc -O2 main.c inline.c -o bad 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INLINE
// INLINE: 0x{{[0-9a-f]+}} in work.hive.vault: 'svc #0': a domain may not make system calls

// RUN: not %hive_cc -O2 main.c inst.c -o bad 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INST
// INST: in work.hive.vault: 'ldr x0, [x0]': the address is not masked

// RUN: llvm-mc -triple=aarch64 -mattr=+mte -filetype=obj foreign.s -o foreign.o
// RUN: not %hive_cc -O2 main.c clean.c foreign.o -o bad 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: in retag: 'stg x0, [x0]': writes memory tags
// FOREIGN: in stowaway: 'ldr x0, [x0]': the address is not masked

// RUN: not test -e bad

//--- main.c
#include <hive.h>
PRI_ENTRY(vault) int work(int *input);
int main(int argc, char **argv) { return work(&argc); }

//--- clean.c
#include <hive.h>
PRI_VAR(vault) static int total;
PRI_ENTRY(vault) int work(int *input) { return total += *input; }

//--- inline.c
#include <hive.h>
PRI_ENTRY(vault) __attribute__((noinline)) int work(int *input) {
  __asm__ volatile("svc #0");
  return 0;
}

//--- inst.c
#include <hive.h>
PRI_ENTRY(vault) __attribute__((noinline)) int work(int *input) {
  __asm__ volatile(".inst 0xf9400000" ::: "x0");
  return 0;
}

//--- foreign.s
// clang-format off
	.section .text.retag, "axR", @progbits
retag:	stg x0, [x0]
	ret
	.section .text.hive.vault.stowaway, "axR", @progbits
stowaway:
	ldr x0, [x0]
	ret
