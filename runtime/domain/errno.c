#include "runtime/core/abi.h"

#include <errno.h>

/* Gates copy this word to and from the host's errno. */
int *__errno_location(void) { return hive_current_errno(); }
