// The loader chooses among a function's versions, so none can be in a domain.
// DEFINE: %{compile} = %compile --target=x86_64-linux-gnu -g %s -o %t.o
// RUN: not %{compile} -DENTRY 2>&1 | FileCheck %s --check-prefix=ENTRY
// RUN: not %{compile} -DHELPER 2>&1 | FileCheck %s --check-prefix=HELPER
// RUN: not %{compile} -fplugin-arg-hive-domain=1 2>&1 | FileCheck %s --check-prefix=PLACED
// RUN: %{compile}

#include <hive.h>

#ifdef ENTRY
PRI_ENTRY(1)
#elif defined(HELPER)
static
#endif
// ENTRY: versions.c:[[@LINE+2]]:{{.*}} error: 'sum' cannot be PRI_ENTRY(1): it has several versions
// PLACED: versions.c:[[@LINE+1]]:{{.*}} 'sum' cannot be in a domain: it is an ifunc or has several versions
__attribute__((target_clones("avx2", "default"))) int sum(int n) { return n; }

// HELPER: versions.c:[[@LINE+1]]:{{.*}} error: the helper 'sum' cannot be used in domain '1': the loader chooses
PRI_ENTRY(1) int call(void) { return sum(1); }
