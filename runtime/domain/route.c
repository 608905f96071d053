#include "runtime/domain/boundary/adapters.h"

void *_Atomic *_Atomic hive_adapters;

/* Where this domain's call through `pointer`, which is outside its window,
 * really goes: an adapter, its own copy of the function, or else its door. NULL
 * means an ordinary call out. The table is sorted and read-only by now. */
void *__hive_route(void *pointer) {
  size_t number = (uintptr_t)pointer >> HIVE_ADAPTER_SHIFT;
  if (number && number < HIVE_MAX_ADAPTERS && hive_adapters) {
    *hive_pending_callback() = (uintptr_t)pointer % (1UL << HIVE_ADAPTER_SHIFT);
    return hive_adapters[number];
  }

  struct hive_range table = hive_loaded_range(__hive_image.routes);
  const struct hive_route *route = (const void *)table.start;
  const struct hive_route *end = (const void *)table.end;

  for (size_t count = end - route; count;) {
    size_t half = count / 2;
    if (route[half].pointer < (uintptr_t)pointer) {
      route += half + 1;
      count -= half + 1;
    } else {
      count = half;
    }
  }

  unsigned party = hive_current_party();
  uintptr_t door = 0;
  for (; route < end && route->pointer == (uintptr_t)pointer; route++) {
    if (route->party == party && route->target)
      return (void *)route->target;
    if (route->party == HIVE_HOST_PARTY)
      door = route->target;
  }
  return (void *)door;
}
