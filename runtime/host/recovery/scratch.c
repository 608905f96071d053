/* Public memory that a sandbox's libc writes. The host keeps the spare blocks,
 * where an overflow cannot reach the list and a reset does not lose it. */
#include "holdings.h"
#include "recovery.h"

#include <unistd.h>

enum { SPARE_COUNT = 8 };

static void *spares[SPARE_COUNT];

/* A Realm's reads and writes go through them. */
static size_t spare_size(void) {
  return hive_in_realm() ? 256 << 10 : (size_t)getpagesize();
}

void *__hive_take_scratch(uint64_t owner, uint32_t life, size_t size) {
  void *scratch = NULL;
  if (size <= spare_size()) {
    size = spare_size();
    for (unsigned i = 0; !scratch && i < SPARE_COUNT; i++)
      scratch = __atomic_exchange_n(&spares[i], NULL, __ATOMIC_ACQUIRE);
  }
  long address = scratch ? (long)scratch
                         : __hive_ask(HIVE_REQUEST_TRANSFER_ALLOC, size, 0);
  if (address < 0)
    return NULL;
  __hive_hold_pages((struct hive_holder){owner, life}, address, size,
                    HIVE_TAKES_SCRATCH);
  return (void *)address;
}

void __hive_return_scratch(uint64_t owner, void *scratch) {
  size_t size = __hive_drop_scratch(owner, scratch);
  for (unsigned i = 0; size == spare_size() && i < SPARE_COUNT; i++) {
    void *empty = NULL;
    if (__atomic_compare_exchange_n(&spares[i], &empty, scratch, false,
                                    __ATOMIC_RELEASE, __ATOMIC_RELAXED))
      return;
  }
  if (size)
    __hive_ask(HIVE_REQUEST_TRANSFER_FREE, (uintptr_t)scratch, 0);
}
