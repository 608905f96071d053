// RUN: not %compile --target=x86_64-linux-gnu -march=sapphirerapids -ffreestanding -g %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

// A file with no domain may be part of a program with none.
// RUN: %compile --target=x86_64-linux-gnu -march=sapphirerapids -ffreestanding -DPLAIN %s -o %t.o

#ifdef PLAIN
#define PRI_VAR(domain)
#define PRI_FUN(domain)
#define PRI_ENTRY(domain)
#else
#include <hive.h>
#endif

// As <immintrin.h> has it, which would take seconds to parse.
__attribute__((always_inline, nodebug)) static inline void open_keys(int keys) {
  __builtin_ia32_wrpkru(keys);
}

// CHECK-DAG: errors-x86.c:[[@LINE+1]]:{{.*}} error: the instruction wrpkru cannot be used in a program with domains
PRI_FUN(1) void escape(void) { open_keys(0); }

// CHECK-DAG: errors-x86.c:[[@LINE+1]]:{{.*}} error: the instruction xrstor cannot
void restore(void *area) { __builtin_ia32_xrstor64(area, -1); }

// CHECK-DAG: errors-x86.c:[[@LINE+1]]:{{.*}} error: the instruction wrfsbase cannot
void rebase(void) { __builtin_ia32_wrfsbase64(0); }

// CHECK-DAG: errors-x86.c:[[@LINE+1]]:{{.*}} error: AMX cannot be used in domain '1'
PRI_FUN(1) void tiles(void *shapes) { __builtin_ia32_tile_loadconfig(shapes); }
void host_tiles(void *shapes) { __builtin_ia32_tile_loadconfig(shapes); }

// CHECK-DAG: errors-x86.c:[[@LINE+1]]:{{.*}} error: __builtin_setjmp or __builtin_longjmp cannot
PRI_FUN(1) void jump(void **buffer) { __builtin_longjmp(buffer, 1); }

// CHECK-DAG: error: {{.*}}errors-x86.c:[[@LINE+1]]:{{.*}} the private thread-local variable 'wide' cannot be aligned to more than 4096
PRI_VAR(1) _Alignas(8192) _Thread_local char wide;

struct huge {
  char bytes[2 << 20];
};
PRI_ENTRY(2) void receive(struct huge);
// CHECK-DAG: errors-x86.c:[[@LINE+1]]:{{.*}} this call to 'receive' copies 2097152 bytes, but at most 1 MiB
PRI_FUN(1) void send(struct huge *value) { receive(*value); }
