// -ffile-prefix-map covers the record that an object has for the link step.
// RUN: %hive_cc -g -c %s -o %t.o && grep -qF %s %t.o
// RUN: %hive_cc -g -c %s -o %t.o -ffile-prefix-map=%src=elsewhere
// RUN: not grep -F %src %t.o
// RUN: grep -qF '"file":"elsewhere/test/install/prefix-map.c"' %t.o

#include <hive.h>

PRI_VAR(counter) static int total;
PRI_ENTRY(counter) int add(int amount) { return total += amount; }
