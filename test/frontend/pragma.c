// '#pragma hive' places what is defined in its region and not annotated.
// RUN: %emit_ir -Wall -Wno-unused %s > %t.ll
// RUN: %table < %t.ll | FileCheck %s
// RUN: FileCheck %s --check-prefix=LOCAL < %t.ll

#include <hive.h>

// CHECK: options:
// CHECK-NOT: default_domain
// CHECK-SAME: masks=

// The definition counts, wherever the declarations are.
// CHECK-NEXT: db_open: entry(db)
int db_open(void);
int before;

#pragma hive domain(db)
#pragma hive entry(db_*, worker)
#pragma hive entry(*_v[12])

// CHECK-NEXT: rows: var(db)
int rows;
const int limits[] = {1, 2};
int db_later(void);

// CHECK-NEXT: db_static: fun(db)
// CHECK-NEXT: worker: entry(db)
// CHECK-NEXT: prepare_v2: entry(db)
// CHECK-NEXT: prepare_v3: fun(db)
static int db_static(void) { return rows; }
static void worker(void) {}
void prepare_v2(void) {}
void prepare_v3(void) {}

// LOCAL: @db_open.calls = internal global
// LOCAL: c"hive.var.db\00"
int db_open(void) {
  static int calls;
  return ++calls;
}

// CHECK-NEXT: shared: host
// CHECK-NEXT: key: var(crypto)
HIVE_HOST int shared;
PRI_VAR(crypto) int key;
#pragma hive end

int db_later(void) { return before; }

// The macro expands the name, and can come from another macro.
// CHECK-NEXT: inside: var(16)
// CHECK-NEXT: argument: var(16)
#define NAME 0x10
#define VAULT(definition)                                                      \
  int first;                                                                   \
  HIVE_PRAGMA(domain(NAME)) int inside;                                        \
  definition HIVE_PRAGMA(end) int last;
VAULT(int argument;)

// Each region has its own entries, and the last needs no end.
// CHECK-NEXT: db_close: fun(db)
// CHECK-NEXT: main: entry(db)
#pragma hive domain(db)
void db_close(void) {}
int main(void) { return rows; }

// CHECK-NEXT: end
