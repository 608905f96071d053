// Gates are never rewritten. If an offset in one is unlucky, they all move.
//
// A copy of the toolchain gets such an offset at the start of its trusted half.
// RUN: rm -rf %t && mkdir -p %t/bin %t/lib/hive
// RUN: cp %build/bin/hive-cc %t/bin && cp %libdir/hive-ld %t/lib/hive
// RUN: cp -rsn %libdir %t/lib
// RUN: cp --remove-destination %libdir/x86_64/libhive-trusted.a %t/lib/hive/x86_64
// RUN: clang -c -DUNLUCKY %s -o %t/unlucky.o
// RUN: llvm-ar rb create.o %t/lib/hive/x86_64/libhive-trusted.a %t/unlucky.o
//
// RUN: %t/bin/hive-cc -v %s -o %t/program \
// RUN:   '-Wl,--defsym=target=ADDR(.hive.trusted)+5-0x10fef1' 2>&1 | FileCheck %s
// RUN: %x86_run %t/program
// CHECK: the bytes of wrpkru at 0x{{.*}} in unlucky were repaired by moving the runtime

#ifdef UNLUCKY
__asm__(".section .text.unlucky, \"axR\"; .type unlucky, @function\n"
        "unlucky: jmp target");
#else
#include <hive.h>

PRI_ENTRY(one) int twice(int x) { return 2 * x; }

/* So that the target is within the program. */
__asm__(".section .text.filler, \"axR\"; .fill 0x110000, 1, 0xcc; .text");

int main(void) { return twice(21) != 42; }
#endif
