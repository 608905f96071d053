// Protected code is compiled as if LTO were off, so the linker finds no bitcode.
// RUN: %compile -O2 %s -o %t.plain.o
// RUN: %compile -O2 -flto -ffat-lto-objects %s -o %t.full.o
// RUN: %compile -O2 -flto=thin -ffat-lto-objects %s -o %t.thin.o
// RUN: cmp %t.plain.o %t.full.o
// RUN: cmp %t.plain.o %t.thin.o

// RUN: %compile -O2 -flto -ffat-lto-objects -DPLAIN %s -o %t.host.o
// RUN: llvm-readelf -S %t.host.o | FileCheck %s --check-prefix=BITCODE
// BITCODE: .llvm.lto

// RUN: %compile -O2 -flto -ffat-lto-objects -DPLAIN -fplugin-arg-hive-mask-host %s -o %t.masked.o
// RUN: llvm-readelf -S %t.masked.o | not grep llvm.lto

// RUN: not %compile -O2 -flto %s -o %t.o 2>&1 | FileCheck %s
// RUN: not %compile -O0 -flto=thin %s -o %t.o 2>&1 | FileCheck %s
// CHECK: error: {{.*}}lto.c: protected code cannot be compiled to or from bitcode with -flto

#ifdef PLAIN
#define PRI_VAR(domain)
#define PRI_ENTRY(domain)
#else
#include <hive.h>
#endif

PRI_VAR(1) static int total;
PRI_ENTRY(1) int add(int amount) { return total += amount; }
