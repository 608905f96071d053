/* What a request needs in a Realm, beyond what it does under mte. */
#include "cca.h"
#include "groups.h"
#include "runtime/core/trusted.h"
#include "runtime/monitors/mte/mte.h"

long hive_cca_serve(long request, uintptr_t a, uintptr_t b, unsigned caller) {
  bool is_host = caller == HIVE_HOST_PARTY;
  switch (request) {
  case HIVE_REQUEST_EXAMINE:
    return is_host ? (long)hive_cca_examine(a, b) : -EPERM;
  case HIVE_REQUEST_EXAMINE_HELD:
    return caller == HIVE_TRUSTED_PARTY ? (long)hive_cca_examine_held(a, b)
                                        : -EPERM;
  /* No fork copies a Realm. A false claim of one would end other threads' calls
   * while they run. */
  case HIVE_REQUEST_SETTLE:
    return 0;
  default:
    break;
  }
  long result = hive_mte_serve(request, a, b, caller);
  if (is_host)
    hive_return_to_group(hive_active_thread());
  return result;
}
