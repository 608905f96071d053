/* Routes musl's signal functions through the runtime. */
#include "runtime/host/host.h"
#include "runtime/host/interpose.h"

int __libc_sigaction(int number, const struct sigaction *action,
                     struct sigaction *old);

int __hive_kernel_action(int number, const struct sigaction *action,
                         struct sigaction *old) {
  return HIVE_REAL(__libc_sigaction)(number, action, old);
}

/* musl's own calls. Those without a handler come from posix_spawn's child. */
static int change_own_action(int number, const struct sigaction *action,
                             struct sigaction *old) {
  return action && hive_has_handler(action)
             ? __hive_change_action(number, action, old)
             : __hive_kernel_action(number, action, old);
}
HIVE_INTERPOSE(__libc_sigaction, change_own_action);
