/* The host's would end the process before anything could be rewound. */
#include "runtime/domain/life.h"
#include "runtime/libc/wrappers/wrap.h"

#include <assert.h>
#include <stdlib.h>

#ifdef __GLIBC__
typedef unsigned line_number;
#else
typedef int line_number;
#endif

HIVE_IMPORT(abort);
HIVE_IMPORT(__assert_fail);

void abort(void) {
  hive_try_abort();
  host_abort();
  __builtin_trap();
}

void __assert_fail(const char *test, const char *file, line_number line,
                   const char *function) {
  hive_try_abort();
  LOANS;
  host___assert_fail(STRING(test), STRING(file), line, STRING(function));
  __builtin_trap();
}
