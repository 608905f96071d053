// RUN: %build_domain -w
// RUN: not %run %t twice 2>&1 | FileCheck %s --check-prefix=DOUBLE
// RUN: not %run %t twice-large 2>&1 | FileCheck %s --check-prefix=DOUBLE
// RUN: not %run %t realloc 2>&1 | FileCheck %s --check-prefix=DOUBLE
// RUN: not %run %t inside 2>&1 | FileCheck %s --check-prefix=INVALID
// RUN: not %run %t inside-large 2>&1 | FileCheck %s --check-prefix=INVALID
// RUN: not %run %t stack 2>&1 | FileCheck %s --check-prefix=INVALID
// RUN: not %run %t static 2>&1 | FileCheck %s --check-prefix=INVALID
// DOUBLE: ERROR: Hive: double-free
// INVALID: ERROR: Hive: invalid-free

#include "check.h"

static char variable[16];

void test(const char *mistake) {
  char local[16], *block = malloc(strstr(mistake, "large") ? 200000 : 48);
  if (strstr(mistake, "twice")) {
    free(block);
    free(block);
  } else if (strstr(mistake, "realloc")) {
    free(block);
    realloc(block, 40);
  } else if (strstr(mistake, "inside")) {
    free(block + 16);
  } else {
    free(strstr(mistake, "stack") ? local : variable);
  }
}
