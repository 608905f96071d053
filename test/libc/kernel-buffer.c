// A domain cannot have the kernel read another domain's memory for it.
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t && %run %t | FileCheck %s --check-prefix=LEAK
// RUN: %hive_cc -O2 %s -o %t && not %run %t 2>&1 | FileCheck %s --implicit-check-not=swordfish
// LEAK: swordfish
// CHECK: ERROR: Hive:

#include <hive.h>
#include <unistd.h>

PRI_VAR(1) char password[] = "swordfish\n";

PRI_ENTRY(1) const char *locate(void) { return password; }

PRI_ENTRY(2) void print(const char *text) { write(STDOUT_FILENO, text, 10); }

int main(void) { print(locate()); }
