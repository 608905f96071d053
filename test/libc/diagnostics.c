// <err.h> takes private formats and arguments, and sees the domain's errno.
// RUN: %build_plain && not %run %t 2>&1 | FileCheck %s
// RUN: %build_domain && not %run %t 2>&1 | FileCheck %s

#include "check.h"

#include <err.h>

void test(const char *argument) {
  errno = ENOENT;
  warn(PRIVATE("%s %d"), PRIVATE("private"), 1);
  // CHECK: {{^}}diagnostics.c.tmp: private 1: No such file or directory
  errno = EACCES;
  warn(NULL);
  // CHECK-NEXT: {{^}}diagnostics.c.tmp: Permission denied
  warnx("%1000s", PRIVATE("long"));
  // CHECK-NEXT: {{^}}diagnostics.c.tmp: long{{$}}
  errx(1, "%s", PRIVATE("last"));
  // CHECK-NEXT: {{^}}diagnostics.c.tmp: last{{$}}
}
