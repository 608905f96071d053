// RUN: %hive_cc -O2 -ffunction-sections -fdata-sections %s -o %t
// RUN: %run %t | FileCheck %s --check-prefix=RUNS
// RUNS: constructed 1, local 5, plugins 7, hook 8, secrets 9

// RUN: llvm-readelf --program-headers --wide %t | FileCheck %s
// CHECK:      LOAD 0x000000 0x0000000000200000 {{.*}} R 0x10000
// CHECK-NEXT: LOAD 0x{{.*}}0000 0x{{.*}}0000 0x{{.*}}0000 0x{{.*}}0000 R E
// CHECK-NEXT: LOAD 0x{{.*}}0000 0x{{.*}}0000 0x{{.*}}0000 0x{{.*}}0000 R E
// CHECK-NEXT: LOAD {{.*}} 0x0000000000800000 {{.*}} R E
// CHECK-NEXT: LOAD {{.*}} 0x0000000001000000 {{.*}} R E
// CHECK-NEXT: LOAD {{.*}} 0x0000000001800000 {{.*}} RW
// CHECK:      00 .note.hive {{.*}} .hive.doors {{.*}} .init_array
// CHECK-NEXT: 01 .init .fini hooks .text {{$}}
// CHECK-NEXT: 02 .hive.trusted {{$}}
// CHECK-NEXT: 03 .text.hive.2 {{$}}
// CHECK-NEXT: 04 .text.hive.vault {{$}}
// CHECK-NEXT: 05 {{.*}} plugins .data .bss {{$}}
// CHECK-NEXT: 06 .data.hive.2
// CHECK-NEXT: 07 {{.*}}.bss.hive.vault

// RUN: llvm-nm %t | FileCheck %s --check-prefix=SYMBOLS
// SYMBOLS-DAG: 0000000000000001 a __hive_party.hive.2
// SYMBOLS-DAG: 0000000000000002 a __hive_party.hive.vault
// SYMBOLS-DAG: 0000000000800000 T __hive_start.hive.2
// SYMBOLS-DAG: 0000000001000000 T __hive_start.hive.vault
// SYMBOLS-DAG: 0000000001000000 {{.}} __hive_window.hive.vault

// A program with no domain has the note, and no runtime.
// RUN: %hive_cc -DHIVE_DISABLE %s -o %t.plain
// RUN: %run %t.plain | FileCheck %s --check-prefix=RUNS
// RUN: llvm-nm %t.plain | FileCheck %s --check-prefix=PLAIN --implicit-check-not=__hive
// PLAIN: __hive_image

#include <hive.h>
#include <stdio.h>

PRI_VAR(vault) int zeroed;
PRI_VAR(2) int nine = 9;
PRI_ENTRY(2) int get_nine(void) { return nine; }
PRI_ENTRY(vault) int secrets(void) { return zeroed += get_nine(); }

_Thread_local int local = 5;
int constructed;
__attribute__((constructor)) void construct(void) { constructed = 1; }

// Sections of the program's own stay with the host, and keep their bounds.
__attribute__((section("plugins"), used)) static int plugin = 7;
__attribute__((section(".settings"))) volatile int setting = 8;
__attribute__((section("hooks"), noinline)) int hook(void) { return setting; }
extern int first_plugin __asm__("__start_plugins");

int main(void) {
  printf("constructed %d, local %d, plugins %d, hook %d, secrets %d\n",
         constructed, local, first_plugin, hook(), secrets());
}
