// What is private without an annotation of its own, and what stays out.
// RUN: %hive_cc -O0 %s -o %t.O0
// RUN: %hive_cc -O2 %s -o %t.O2
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain

// DEFINE: %{case} =
// DEFINE: %{stopped} = %run %t.plain %{case} | FileCheck %s --check-prefix=READ && \
// DEFINE:   not %run %t.O0 %{case} 2>&1 | FileCheck %s --check-prefix=STOPPED && \
// DEFINE:   not %run %t.O2 %{case} 2>&1 | FileCheck %s --check-prefix=STOPPED

// REDEFINE: %{case} = static-local
// RUN: %{stopped}
// REDEFINE: %{case} = helper-local
// RUN: %{stopped}
// REDEFINE: %{case} = private-constant
// RUN: %{stopped}
// REDEFINE: %{case} = host-helper
// RUN: %{stopped}

// RUN: %run %t.O0 public | FileCheck %s --check-prefix=READ
// RUN: %run %t.O2 public | FileCheck %s --check-prefix=READ

// READ: read 4711
// STOPPED-NOT: {{^}}read 4711
// STOPPED: ERROR: Hive:
// STOPPED-NOT: {{^}}read 4711

#include <hive.h>
#include <stdio.h>
#include <string.h>

PRI_VAR(1) static int secret = 4711;
PRI_VAR(1) static const int constant = 4711;

static int *remember(void) {
  static int copy;
  copy = secret;
  return &copy;
}

HIVE_HOST static int load(const volatile int *address) { return *address; }

PRI_ENTRY(1) const int *locate(const char *what) {
  static int local = 4711;
  static const int public = 4711;
  if (strcmp(what, "static-local") == 0)
    return &local;
  if (strcmp(what, "helper-local") == 0)
    return remember();
  if (strcmp(what, "private-constant") == 0)
    return &constant;
  if (strcmp(what, "host-helper") == 0)
    secret = load(&secret);
  return &public;
}

int main(int argc, char **argv) { printf("read %d\n", load(locate(argv[1]))); }
