// 100,000 instances live at once, in a few mappings.
//
// A VM needs half a minute for them all, and under cca 1 GiB for their GPTs.
// RUN: %hive_cc -O2 %if cca || pku && vm && !long %{-DCOUNT=5000%} %s -o %t
// RUN: %run %t

#include "Inputs/clients.h"

#ifndef COUNT
#define COUNT 100000
#endif

PRI_VAR(client) static int *name;

PRI_ENTRY(client) void set_name(int value) { *(name = malloc(32)) = value; }
PRI_ENTRY(client) int get_name(void) { return *name; }

static int count_mappings(void) {
  FILE *maps = fopen("/proc/self/maps", "r");
  int lines = 0;
  for (int c; (c = getc(maps)) != EOF;)
    lines += c == '\n';
  fclose(maps);
  return lines;
}

int main(void) {
  static hive_instance all[COUNT];
  for (int i = 0; i < COUNT; i++) {
    all[i] = fresh();
    set_name(i);
  }
  EXPECT(counters().instances == COUNT && count_mappings() < 200);
  for (int i = 0; i < COUNT; i++) {
    use(all[i]);
    EXPECT(get_name() == i);
  }
}
