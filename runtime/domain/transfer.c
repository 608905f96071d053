/* Transfer buffers. The trusted half keeps them and checks every request. */
#include "runtime/core/abi.h"

#include <errno.h>

static long request(long kind, uintptr_t a, uintptr_t b) {
  long result = __hive_request(kind, a, b);
  if (result >= 0)
    return result;
  errno = (int)-result;
  return -1;
}

void *hive_transfer_alloc(size_t size) {
  long address = request(HIVE_REQUEST_TRANSFER_ALLOC, size, 0);
  return address < 0 ? NULL : (void *)address;
}

int hive_transfer_free(void *buffer) {
  if (!buffer)
    return 0;
  return (int)request(HIVE_REQUEST_TRANSFER_FREE, (uintptr_t)buffer, 0);
}

int settag(void *pages, size_t size) {
  return (int)request(HIVE_REQUEST_TAKE, (uintptr_t)pages, size);
}

int settagZero(void *pages, size_t size) {
  return (int)request(HIVE_REQUEST_GIVE, (uintptr_t)pages, size);
}
