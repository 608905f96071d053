// -Whive-escape follows the options as one of Clang's own warnings would.
// DEFINE: %{cc} = %hive_cc -fsyntax-only %s
// DEFINE: %{warns} = 2>&1 | FileCheck %s --check-prefix=WARNING
// DEFINE: %{fails} = 2>&1 | FileCheck %s --check-prefix=ERROR

// RUN: %{cc} %{warns}
// RUN: %{cc} -Werror -Wno-error %{warns}
// RUN: %{cc} -Wno-error=hive-escape -Werror %{warns}
// RUN: %{cc} -Wno-hive-escape -Whive-escape %{warns}
// RUN: %{cc} -Wno-everything -Whive-escape %{warns}

// RUN: not %{cc} -Werror %{fails}
// RUN: not %{cc} -Werror=hive-escape -Wno-error %{fails}
// RUN: rm -f %t.o && not %hive_cc -c -Werror %s -o %t.o %{fails}
// RUN: not ls %t.o

// RUN: %{cc} -Werror -Wno-hive-escape 2>&1 | count 0
// RUN: %{cc} -Werror -w 2>&1 | count 0
// RUN: %{cc} -Wno-everything 2>&1 | count 0
// RUN: %{cc} -Werror -Werror=hive-escape -DHIVE_DISABLE 2>&1 | count 0

// Build tools give the same options to the link.
// RUN: %hive_cc -c -Werror -Wno-hive-escape %s -o %t.o
// RUN: %hive_cc -Werror -Wno-hive-escape %t.o -o %t 2>&1 | count 0

#include <hive.h>

PRI_VAR(1) char key[8];
// WARNING: :[[@LINE+2]]:39: warning: a pointer to 'key', {{.*}} [-Whive-escape]
// ERROR: :[[@LINE+1]]:39: error: a pointer to {{.*}} [-Werror,-Whive-escape]
PRI_ENTRY(1) char *get(void) { return key; }

int main(void) { return 0; }
