// Real programs, with the real gates and glibc, in each kind of link.
// REQUIRES: x86-64-host
// RUN: %x86_cc -O2 -c %s -o %t.o
// RUN: %x86_cc %t.o -static -o %t && hive-scan %t | FileCheck %s
// RUN: %x86_cc %t.o -static-pie -o %t && hive-scan %t | FileCheck %s
// RUN: %x86_cc %t.o -no-pie -o %t && hive-scan %t | FileCheck %s
// RUN: %x86_cc %t.o -o %t && hive-scan %t | FileCheck %s
// RUN: llvm-strip --strip-sections %t -o %t.bare && hive-scan %t.bare | FileCheck %s
// CHECK: accepted
// CHECK: domain vault {{ *[1-9][0-9]*}} bytes cannot change keys
// CHECK: runtime {{ *[1-9][0-9]*}} bytes trusted

// The same file, once the domain's constant has been changed.
// RUN: %python -c "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read() \
// RUN:   .replace(b'HIVE1234', bytes.fromhex('0f01ef0000000000')))" < %t > %t.changed
// RUN: %exits 1 hive-scan %t.changed 2>&1 | FileCheck %s --check-prefix=CHANGED
// CHANGED: in get{{.*}}: 'movabsq $0xef010f, %rax': wrpkru can open every protection key (it starts at byte 2 of this instruction)

#include <hive.h>

PRI_ENTRY(vault) long get(void) { return 0x3433323145564948; }

int main(void) { return !get(); }
