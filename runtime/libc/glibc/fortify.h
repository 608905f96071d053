/* What glibc's headers call under _FORTIFY_SOURCE. Each function is told the
 * `room` that the compiler saw, checks it, and goes on to the plain one. */
#ifndef HIVE_FORTIFY_H
#define HIVE_FORTIFY_H

#include "runtime/domain/life.h"

void __chk_fail(void);
HIVE_IMPORT(__chk_fail);

static inline void require(bool fits) {
  if (__builtin_expect(fits, 1))
    return;
  hive_try_abort();
  host___chk_fail();
  __builtin_trap();
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these bring their own. */
#define CHECKED(type, name, parameters, fits, arguments)                       \
  type __##name##_chk parameters {                                             \
    require(fits);                                                             \
    return name arguments;                                                     \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
