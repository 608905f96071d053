// HIVE_OPTIONS can insist on a monitor, and can never choose a weaker one.
//
// RUN: %hive_cc %s -o %t
// RUN: env HIVE_OPTIONS=monitor=%monitor %run %t | FileCheck %s --check-prefix=RAN
// RAN: main ran
//
// RUN: %if !cca %{ env HIVE_OPTIONS=monitor=cca not %run %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=ran %}
//
// hive-run has the last word on this option, so there the program is run again.
// RUN: %if cca %{ not %run %t again 2>&1 | FileCheck %s --implicit-check-not=ran %}
// CHECK: ERROR: Hive: unsupported-machine
//
// RUN: env HIVE_OPTIONS=monitor=none not %run %t 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: monitor must be cca, mte or pku, not 'none'

#include <hive.h>
#include <stdio.h>
#include <unistd.h>

PRI_ENTRY(1) void entry(void) {}

int main(int argc, char **argv) {
  if (argc > 1)
    execle(argv[0], argv[0], NULL,
           (char *[]){"HIVE_OPTIONS=monitor=mte", NULL});
  entry();
  puts("main ran");
}
