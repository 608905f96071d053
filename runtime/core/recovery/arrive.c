/* The last step of a gate into a lane whose domain has been discarded. On
 * x86-64 it has only the domain's rights. */
#include "recovery.h"

void hive_arrive(uintptr_t sp, bool is_return) {
  long error;
  while ((error = __hive_request(HIVE_REQUEST_ARRIVE, sp, is_return)) ==
         -EAGAIN)
    hive_nap();
  if (error)
    hive_trap(HIVE_TRAP_DISCARDED, NULL);
}
