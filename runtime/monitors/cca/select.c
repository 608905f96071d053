/* A domain's hive_select. In a Realm it makes no call out, so a domain can go
 * among a group's instances without the monitor. */
#include "cca.h"
#include "runtime/domain/domain.h"
#include "runtime/include/hive/instances.h"

#include <errno.h>

/* clang-tidy sees the header of the unprotected build, which lacks this. */
int hive_select(hive_instance instance);
HIVE_IMPORT(hive_select);

int hive_select(hive_instance instance) {
  if (!hive_in_realm())
    return host_hive_select(instance);
  if (!__hive_request(HIVE_REQUEST_TRY_SELECT, instance, 0))
    return 0;
  long error = __hive_request(HIVE_REQUEST_SELECT, instance, 0);
  if (error)
    errno = (int)-error;
  return error ? -1 : 0;
}
