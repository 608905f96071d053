#include "runtime/domain/boundary/adapters.h"

#include <hive.h>

enum { FIRST_ADDRESS = 4096 };

static void *_Atomic adapters[HIVE_MAX_ADAPTERS];

static uintptr_t number_of(void *adapter) {
  for (uintptr_t number = 1; number < HIVE_MAX_ADAPTERS; number++) {
    void *found = adapters[number];
    if (!found) {
      hive_adapters = adapters;
      if (__c11_atomic_compare_exchange_strong(&adapters[number], &found,
                                               adapter, __ATOMIC_SEQ_CST,
                                               __ATOMIC_SEQ_CST))
        return number;
    }
    if (found == adapter)
      return number;
  }
  hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
}

static bool is_own_code(const void *pointer) {
  return hive_in_image(hive_domain(hive_current_party())->code,
                       (uintptr_t)pointer);
}

void *__hive_unmark(void *callback) {
  uintptr_t address = (uintptr_t)callback;
  return address >> HIVE_ADAPTER_SHIFT < HIVE_MAX_ADAPTERS
             ? (void *)(address % (1UL << HIVE_ADAPTER_SHIFT))
             : callback;
}

/* Values such as NULL and -1 stay as they are, as does the domain's own code.
 */
void *__hive_adapt(void *callback, void *adapter) {
  callback = __hive_unmark(callback);
  uintptr_t address = (uintptr_t)callback;
  if (address < FIRST_ADDRESS || address >> HIVE_ADAPTER_SHIFT ||
      is_own_code(callback) || is_own_code(__hive_route(callback)))
    return callback;
  return (void *)(address | number_of(adapter) << HIVE_ADAPTER_SHIFT);
}

void *__hive_adapted(void) { return (void *)*hive_pending_callback(); }
