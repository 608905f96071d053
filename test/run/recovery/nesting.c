// A fault returns to the nearest entry that handles it. Whatever had a call on
// the way is reset, and nothing else is.
//
// RUN: %each_kind 'ordinary instances sandbox'
// RUN: not %run %t.ordinary uncovered 2>&1 | FileCheck %s
// RUN: not %run %t.instances uncovered 2>&1 | FileCheck %s
// CHECK: ERROR: Hive: discarded
// CHECK-NEXT: domain box was reset after a fault

#include "Inputs/recovery.h"

#include <setjmp.h>

typedef int action(void);

PRI_VAR(box) static int in_box;
PRI_VAR(outer) static int in_outer;
PRI_VAR(plain) static int in_plain;

PRI_ENTRY(box) int count_box(void) { return in_box++; }
PRI_ENTRY(outer) int count_outer(void) { return in_outer++; }
PRI_ENTRY(plain) int count_plain(void) { return in_plain++; }

PRI_ENTRY(box) HIVE_ON_FAULT(-1) int box_crashes(void) { return crash(); }
PRI_ENTRY(box) HIVE_ON_FAULT(-2) int box_runs(action *f) { return f() + 1000; }
PRI_ENTRY(box) int box_runs_uncovered(action *f) { return f() + 1000; }
PRI_ENTRY(plain) int plain_crashes(void) { return crash(); }
PRI_ENTRY(outer) HIVE_ON_FAULT(-3) int outer_runs(action *f) {
  return f() + 100;
}
PRI_ENTRY(outer) HIVE_ON_FAULT(-4) int outer_calls_box(void) {
  int result = box_crashes();
  return hive_last_fault() ? result + 100 : 0;
}

static hive_instance first, second;
static jmp_buf away;

HIVE_HOST static int by_way_of_host(void) { return plain_crashes(); }
HIVE_HOST static int by_way_of_box(void) {
  return box_runs_uncovered(plain_crashes);
}
HIVE_HOST static int jump_away(void) { longjmp(away, 1); }

// The domain works again at once, though its outer call is dead.
HIVE_HOST static int crash_and_go_on(void) {
  EXPECT(box_crashes() == -1);
  EXPECT(count_box() == 0);
  EXPECT(count_box() == 1);
  EXPECT(box_runs(count_plain) >= 1000);
  return 0;
}

HIVE_HOST static int crash_sibling(void) {
  EXPECT(hive_select(second) == 0 && box_crashes() == -1);
  return hive_select(first);
}

HIVE_ALLOW(box, plain_crashes);
HIVE_ALLOW(box, count_plain);
HIVE_ALLOW(box, jump_away);
HIVE_ALLOW(box, crash_and_go_on);
HIVE_ALLOW(box, crash_sibling);

static void expect_kept(int box, int outer, int plain) {
  EXPECT(!!count_box() == box);
  EXPECT(!!count_outer() == outer);
  EXPECT(!!count_plain() == plain);
}

int main(int argc, char **argv) {
  second = open_box();
  first = open_box();
  if (IS("uncovered"))
    return box_runs_uncovered(crash_and_go_on);
  expect_kept(0, 0, 0);

  EXPECT(outer_calls_box() == 99 && !hive_last_fault());
  expect_kept(0, 1, 1);
  EXPECT(outer_runs(box_crashes) == 99);
  expect_kept(0, 1, 1);
  EXPECT(outer_runs(plain_crashes) == -3 && is_fault("crash", "plain"));
  expect_kept(1, 0, 0);
  EXPECT(outer_runs(by_way_of_host) == -3);
  expect_kept(1, 0, 0);
  EXPECT(outer_runs(by_way_of_box) == -3 && is_fault("crash", "plain"));
  expect_kept(0, 0, 0);

  for (int round = 0; round < 3; round++) {
    EXPECT(box_runs(crash_and_go_on) == -2 && is_fault("discarded", "box"));
    EXPECT(count_box() == 2);
  }

  // An entry that a jump has left handles nothing.
  if (!setjmp(away))
    box_runs(jump_away);
  EXPECT(outer_runs(plain_crashes) == -3);
  expect_kept(1, 0, 0);

  if (first) {
    EXPECT(box_runs(crash_sibling) == 1000 && count_box() > 0);
    EXPECT(hive_destroy(first) == 0 && hive_destroy(second) == 0);
  }
}
