// x86-64 has no monitor: plain code compiles, and annotated code does not.

// DEFINE: %{cc} = hive-cc --target=x86_64 -ffreestanding -Werror -S %s -o -
// RUN: %{cc} | FileCheck %s
// RUN: %{cc} -DANNOTATED -DHIVE_DISABLE -fhive-domain=db | FileCheck %s
// CHECK: get:
// CHECK: key(%rip)

// RUN: not %{cc} -DANNOTATED 2>&1 | FileCheck %s --check-prefix=SOURCE
// SOURCE: Hive cannot protect domains on the target 'x86_64

// RUN: not %{cc} -fhive-domain=db 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: '-fhive-domain=db' needs a monitor, and x86-64 has none

#ifdef ANNOTATED
#include <hive.h>
PRI_VAR(1) extern int key;
PRI_ENTRY(1) int get(void);
#endif

int key;
int get(void) { return key; }
