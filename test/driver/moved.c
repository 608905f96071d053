// The toolchain works from any folder, and says which of its files is missing.

// DEFINE: %{root} = "%t/a b[é]"
// RUN: rm -rf %t && mkdir -p %{root}/bin %{root}/lib/hive && cd %{root}
// RUN: cp %build/bin/hive-cc bin && cp %libdir/hive-ld lib/hive
// RUN: ln -s %libdir/hive-clang.so %libdir/include %libdir/%arch lib/hive
// RUN: not %{root}/bin/hive-cc --target=%arch %s 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: the toolchain is incomplete: '{{.*}}.ld.mustache' is missing

// RUN: ln -s %libdir/linker-scripts lib/hive
// RUN: %{root}/bin/hive-cc --target=%arch %s -o "my program"
// RUN: %run "./my program" | FileCheck %s
// CHECK: 42

#include <hive.h>
#include <stdio.h>

PRI_VAR(1) int key = 42;
PRI_ENTRY(1) int get(void) { return key; }
int main(void) { printf("%d\n", get()); }
