// A sandbox leaves only for the functions that it was allowed: by name that is
// checked at the link, and through a pointer as it is called.
//
// RUN: %each_kind 'ordinary sandbox'
//
// DEFINE: %{refused} = not %hive_cc -DKIND=HIVE_SANDBOX %s -o %t.refused
// RUN: %{refused} -O2 -D'EXTRA=forbidden()' 2>&1 | FileCheck %s -DNAME=forbidden
// RUN: %{refused} -D'EXTRA=other_entry()' 2>&1 | FileCheck %s -DNAME=other_entry
// RUN: %{refused} -D'EXTRA=exit(1)' 2>&1 | FileCheck %s -DNAME=exit
// RUN: %{refused} -D'EXTRA=unlink("a")' 2>&1 | FileCheck %s -DNAME=unlink
// RUN: %{refused} -D'EXTRA=run(getchar), run((action *)unlink)' 2>&1 | FileCheck %s -DNAME=unlink
// RUN: %{refused} -D'EXTRA=dprintf(1, "a")' 2>&1 | FileCheck %s -DNAME=dprintf
// RUN: %{refused} -O2 -D_FORTIFY_SOURCE=2 -D'EXTRA=printf("%d", 1)' 2>&1 | FileCheck %s -DNAME=printf
// CHECK: error: sandbox 'box' is not allowed to call '[[NAME]]'
// CHECK-NEXT: calls.c uses it; if it is safe with any arguments, add HIVE_ALLOW(box, [[NAME]])
// CHECK-NOT: error: sandbox
//
// RUN: %{refused} -D'EXTRA=syscall(0)' 2>&1 | FileCheck %s --check-prefix=OPAQUE
// OPAQUE: error: {{.*}}'syscall'

#include "../recovery/Inputs/recovery.h"

#include <ctype.h>
#include <unistd.h>

#ifndef EXTRA
#define EXTRA
#endif

typedef int action(void);

static int was_called;

HIVE_HOST static int allowed(void) { return 1; }
HIVE_HOST static int forbidden(void) { return was_called = 2; }
PRI_ENTRY(other) int allowed_entry(void) { return 3; }
PRI_ENTRY(other) int other_entry(void) { return was_called = 4; }
int never_defined(void);

HIVE_ALLOW(box, allowed);
HIVE_ALLOW(box, allowed_entry);
HIVE_ALLOW(box, getpid);
HIVE_ALLOW(box, syscall);
HIVE_ALLOW(box, never_defined);
HIVE_ALLOW(other, forbidden);
HIVE_ALLOW(absent, forbidden);

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int run(action *function) {
  return function();
}

// The optimiser can see where this leads.
PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int run_known(void) {
  static action *const table[] = {allowed, forbidden};
  return table[0]() + table[1]();
}

PRI_ENTRY(box) int by_name(const char *text) {
  EXTRA;
  char copy[20], *block = strdup(text);
  snprintf(copy, sizeof copy, "%ld",
           strtol(block, NULL, 10) + !!isdigit(*text));
  free(block);
  return allowed() + allowed_entry() + (getpid() > 0) + strtol(copy, NULL, 10);
}

int main(void) {
  EXPECT(by_name("10") == 16);
  EXPECT(run(allowed) == 1 && run(allowed_entry) == 3 &&
         run(getpid) == getpid());
  if (!KIND) {
    EXPECT(run(forbidden) == 2 && run(other_entry) == 4 && run_known() == 3);
    return 0;
  }
  EXPECT(run(forbidden) == FAILED && is_fault("bad-call", "box"));
  EXPECT(run(other_entry) == FAILED && run(NULL) == FAILED);
  EXPECT(run_known() == FAILED && !was_called);
}
