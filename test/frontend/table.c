// Every annotated name reaches the passes, under the linker's name for it.
// RUN: %emit_ir %s | %table | FileCheck %s
// RUN: %emit_ir -O2 -g %s | %table | FileCheck %s
// RUN: %emit_ir %s | FileCheck %s --check-prefix=KEPT

// KEPT: @llvm.compiler.used = {{.*}} @__hive_annotations

#include <hive.h>

// CHECK: options: mask_host=False masks=tuned private_copy=False

// CHECK-NEXT: key: var(1) table.c:[[@LINE+1]]:24
PRI_VAR(1) static char key[32];

// CHECK-NEXT: elsewhere: var(other)
PRI_VAR(other) extern int elsewhere;

// CHECK-NEXT: mix: fun(1)
PRI_FUN(1) void mix(void) { key[0]++; }

struct block {
  char bytes[64];
};
// CHECK-NEXT: sign: entry(1) {{.*}} [8, 64, 2]
PRI_ENTRY(1) void sign(char text[100], struct block b, short n) { mix(); }

struct opaque;
// CHECK-NEXT: unsized: entry(1) table.c:{{[0-9:]+ *$}}
PRI_ENTRY(1) void unsized(struct opaque o);

// CHECK-NEXT: log_line: host
HIVE_HOST void log_line(void) {}

// CHECK-NEXT: sign_v2: entry(1)
PRI_ENTRY(1) void renamed(void) __asm__("sign_v2");

// CHECK-NEXT: twice: helper
inline int twice(int x) { return 2 * x; }

// CHECK-NEXT: hex: var(16)
// CHECK-NEXT: by_macro: var(7)
#define SEVEN 7
PRI_VAR(0x10) int hex;
PRI_VAR(SEVEN) int by_macro;

// CHECK-NEXT: first: var(2)
// CHECK-NEXT: second: var(2)
PRI_VAR(2) int first, second;

// CHECK-NEXT: local_extern: entry(3)
void plain(void) { PRI_ENTRY(3) void local_extern(void); }

// CHECK-NEXT: end
int unannotated;
