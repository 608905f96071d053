// This option renames static functions, which would lose their placement.
// RUN: %verify -funique-internal-linkage-names %s

#include <hive.h>

static int helper(void) { return 1; }

// expected-error@+1 {{the static function 'door' cannot be PRI_ENTRY(1) with}}
PRI_ENTRY(1) static int door(void) { return helper(); }

// expected-error@+1 {{the static function 'outside' cannot be HIVE_HOST with}}
HIVE_HOST static int outside(void) { return door(); }

PRI_ENTRY(1) int external(void) { return outside(); }
