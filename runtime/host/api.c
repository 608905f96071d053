/* <hive.h> as the host sees it. Each domain has versions of its own. */
#include "host.h"

#include <errno.h>
#include <stdlib.h>

long __hive_ask(long request, uintptr_t a, uintptr_t b) {
  __hive_start_up();
  long result = __hive_monitor.request(request, a, b);
  if (result >= 0)
    return result;
  errno = (int)-result;
  return -1;
}

/* Public memory in its place would be a silent loss of protection. */
void *domain_malloc(size_t size) { hive_trap(HIVE_TRAP_NO_DOMAIN, NULL); }

void domain_free(void *block) {
  if (((uintptr_t)block - HIVE_ARENA) >> HIVE_ARENA_BITS == 0)
    hive_trap(HIVE_TRAP_INVALID_FREE, block);
  free(block);
}

void *hive_shared_alloc(size_t size) { return calloc(size ? size : 1, 1); }

void *hive_shared_for(const void *object, size_t size) {
  hive_trap(HIVE_TRAP_NO_DOMAIN, NULL);
}

void *hive_transfer_alloc(size_t size) {
  long address = __hive_ask(HIVE_REQUEST_TRANSFER_ALLOC, size, 0);
  return address < 0 ? NULL : (void *)address;
}

int hive_transfer_free(void *buffer) {
  return buffer
             ? (int)__hive_ask(HIVE_REQUEST_TRANSFER_FREE, (uintptr_t)buffer, 0)
             : 0;
}

int settag(void *pages, size_t size) {
  return (int)__hive_ask(HIVE_REQUEST_TAKE, (uintptr_t)pages, size);
}

int settagZero(void *pages, size_t size) {
  return (int)__hive_ask(HIVE_REQUEST_GIVE, (uintptr_t)pages, size);
}
