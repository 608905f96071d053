// -fhive-domain= places what is defined here and not annotated.
// RUN: %emit_ir -fplugin-arg-hive-domain=db '-fplugin-arg-hive-entry=db_*' \
// RUN:   -fplugin-arg-hive-entry=version -fplugin-arg-hive-entry=worker %s \
// RUN:   | %table | FileCheck %s

#include <hive.h>

// CHECK: options: default_domain=db

// CHECK-NEXT: rows: var(db)
// CHECK-NEXT: cache: var(db)
// CHECK-NEXT: name: var(db)
int rows;
static int cache[4] = {1};
const char *name = "db";

const int limits[] = {1, 2};
const char *const title = "db";
extern int defined_elsewhere;
int db_defined_elsewhere(void);

// CHECK-NEXT: db_static: fun(db)
// CHECK-NEXT: db_inline: entry(db)
// CHECK-NEXT: db_inline_only: helper
static int db_static(void) { return cache[0]; }
extern inline int db_inline(void) { return 1; }
inline int db_inline_only(void) { return 2; }

// Only its full name makes a static function an entry.
// CHECK-NEXT: worker: entry(db)
static void worker(void) {}
void (*const routine)(void) = worker;

// CHECK-NEXT: step: fun(db)
// CHECK-NEXT: db_open: entry(db)
// CHECK-NEXT: version: entry(db)
int step(void) { return db_static(); }
int db_open(void) { return step(); }
int version(void) { return 1; }

// CHECK-NEXT: weak_step: fun(db)
// CHECK-NEXT: old_open: entry(db)
int weak_step(void) __attribute__((weak, alias("step")));
int old_open(void) __attribute__((alias("db_open")));

// CHECK-NEXT: start: entry(db)
// CHECK-NEXT: main: entry(db)
__attribute__((constructor)) static void start(void) { rows = 1; }
int main(void) { return rows; }

// CHECK-NEXT: db_secret: fun(db)
// CHECK-NEXT: key: var(crypto)
PRI_FUN(db) void db_secret(void) {}
PRI_VAR(crypto) int key;

// A system header's helper stays usable from both sides.
#include "Inputs/system.h"

// CHECK-NEXT: shared: host
// CHECK-NEXT: db_trace: host
HIVE_HOST int shared;
HIVE_HOST int db_trace(void) { return is_odd(shared); }

// CHECK-NEXT: end
