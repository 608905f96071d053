// The record says what the source says, whatever the optimiser removes.
// RUN: %compile -O0 %s -o %t.0.o && %compile -O2 %s -o %t.2.o
// RUN: llvm-objcopy --dump-section .hive.record=%t.0.json %t.0.o
// RUN: llvm-objcopy --dump-section .hive.record=%t.2.json %t.2.o
// RUN: diff %t.0.json %t.2.json
// RUN: %python -m json.tool --compact %t.2.json | FileCheck %s --implicit-check-not=hidden
// RUN: llvm-readelf -S %t.2.o | FileCheck %s --check-prefix=SECTION

// SECTION: .hive.record PROGBITS {{[0-9a-f]+ [0-9a-f]+ [0-9a-f]+}} 00 0 0 1
// CHECK: {"version":1,"file":"{{.*}}record.c","masks":"tuned","host_code":"plain",
// CHECK-SAME: "domains":[{"name":"1","flags":0}],"symbols":[

#include <hive.h>

extern int in_dead_code, in_table, from_host;
static int *const hidden_table[] = {&in_table};
static int hidden_helper(int i) { return *hidden_table[i]; }

// CHECK-DAG: {"name":"theirs","role":"entry","domain":"2","defined":false,"weak":false,"at":"{{[^"]*}}record.c:[[@LINE+1]]:18"}
PRI_ENTRY(2) int theirs(void);

// CHECK-DAG: {"name":"key","role":"var","domain":"1","defined":true,"weak":true,
PRI_VAR(1) __attribute__((weak)) int key;

// CHECK-DAG: {"name":"ours","role":"entry","domain":"1","defined":true,"weak":false,
PRI_ENTRY(1) int ours(int i) {
  int never = 0;
  return never ? in_dead_code : hidden_helper(i) + theirs();
}

// CHECK-DAG: {"name":"plain","role":"host","domain":"","defined":true,"weak":false
int plain(void) { return from_host; }

// CHECK-DAG: {"name":"from_host","from":""}
// CHECK-DAG: {"name":"in_dead_code","from":"1"}
// CHECK-DAG: {"name":"in_table","from":"1"}
// CHECK-DAG: {"name":"theirs","from":"1"}
