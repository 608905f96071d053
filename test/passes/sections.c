// RUN: %compile -O2 -fcommon -fplugin-arg-hive-domain=db %s -o %t.o
// RUN: llvm-objdump -t %t.o | FileCheck %s

// A link that does not know about domains fails, even if it drops dead code.
// RUN: not ld.lld --gc-sections -e 0 %t.o -o %t 2>&1 | FileCheck %s --check-prefix=LINK
// LINK: undefined hidden symbol: __hive_party.hive.db

// CHECK-DAG: .data.hive.db.seed {{.*}} seed
int seed = 1;
// CHECK-DAG: .bss.hive.db.tentative {{.*}} tentative
int tentative;
// CHECK-DAG: .rodata {{.*}} constant
const int constant = 2;

// What the optimiser makes of a private variable is private too.
// CHECK-DAG: .bss.hive.db.pair.0 {{.*}} pair.0
static struct {
  int a, b;
} pair;

// CHECK-DAG: .text.hive.db.count {{.*}} count
int count(void) { return ++pair.a; }
