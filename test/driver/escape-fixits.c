// A program that -Whive-escape warns about is stopped, and its fix-its mend it.
// RUN: %hive_cc -fdiagnostics-parseable-fixits %s -o %t 2> %t.log
// RUN: not %run %t 2>&1 | FileCheck %s --check-prefix=BROKEN
// RUN: %python %S/Inputs/apply_fixits.py %s < %t.log > %t.c
// RUN: %hive_cc -Werror %t.c -o %t
// RUN: %run %t | FileCheck %s

#include <hive.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

PRI_VAR(vault) char name[8] = "vault";
PRI_VAR(vault) int limits[2] = {3, 4};

void show(const char *text) { puts(text); }
void dump(const void *data, size_t size) { fwrite(data, 1, size, stdout); }
void ask(int *answer) { *answer += 2; }

PRI_ENTRY(vault) int talk(void) {
  char line[] = "bytes\n";
  int answer = 40;
  show(name);
  dump(line, 6);
  ask(&answer);
  return answer;
}

PRI_ENTRY(vault) const char *get_name(void) { return name; }
PRI_ENTRY(vault) const int *get_limits(void) { return limits; }
PRI_ENTRY(vault) char *copy_name(void) { return strdup(name); }
PRI_ENTRY(vault) void explain(char **why) { *why = strdup("because"); }

int main(void) {
  // BROKEN: domain vault
  // CHECK: vault
  // CHECK-NEXT: bytes
  // CHECK-NEXT: 42
  printf("%d\n", talk());
  char *copy = copy_name(), *why;
  explain(&why);
  // CHECK-NEXT: vault 4 vault because
  printf("%s %d %s %s\n", get_name(), get_limits()[1], copy, why);
  free(copy);
  free(why);
}
