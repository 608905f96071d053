#include "runtime/core/recovery/abi.h"
#include "runtime/domain/boundary/adapters.h"
#include "runtime/domain/boundary/table.h"

void *_Atomic *_Atomic hive_adapters;

/* Earlier results of find_first. Each is checked before it is used, so neither
 * a race nor an overrun can misroute a call. Each instance has its own. */
enum { HINTS = HIVE_FOR_INSTANCES ? 4 : 64 };
static uint32_t hints[HINTS];

/* How many of the sorted routes are for pointers below this one. */
static size_t find_first(const struct hive_route *routes, size_t count,
                         uintptr_t pointer) {
  uint32_t *hint = &hints[hive_scatter(pointer) % HINTS];
  size_t first = __atomic_load_n(hint, __ATOMIC_RELAXED);
  if (first <= count && (first == 0 || routes[first - 1].pointer < pointer) &&
      (first == count || routes[first].pointer >= pointer))
    return first;

  for (first = 0; count;) {
    size_t half = count / 2;
    if (routes[first + half].pointer < pointer) {
      first += half + 1;
      count -= half + 1;
    } else {
      count = half;
    }
  }
  __atomic_store_n(hint, first, __ATOMIC_RELAXED);
  return first;
}

/* A wild pointer has to fault here: in the host, nothing would rewind it. A
 * Realm may not read the program's own code. */
static void check_target(const volatile char *pointer) {
  if (hive_is_private((const void *)pointer))
    hive_trap(HIVE_TRAP_BAD_CALL, NULL);
  if ((uintptr_t)pointer < (uintptr_t)&__hive_image ||
      (uintptr_t)pointer >= hive_loaded(__hive_image.routes.end))
    (void)*pointer;
}

/* The routes for `pointer`, and those after. They are read-only by now. */
static struct hive_range routes_from(const void *pointer) {
  struct hive_range table = hive_loaded_range(__hive_image.routes);
  table.start +=
      sizeof(struct hive_route) *
      find_first((const void *)table.start,
                 (table.end - table.start) / sizeof(struct hive_route),
                 (uintptr_t)pointer);
  return table;
}

#define FOR_EACH_ROUTE(route, of)                                              \
  for (struct hive_range rest = routes_from(of);                               \
       rest.start < rest.end &&                                                \
       ((route) = (const void *)rest.start)->pointer == (uintptr_t)(of);       \
       rest.start += sizeof *(route))

/* Where this domain's call through `pointer`, which is outside its window,
 * really goes: an adapter, its own copy of the function, or else its door. NULL
 * means an ordinary call out. */
void *__hive_route(void *pointer) {
  size_t number = (uintptr_t)pointer >> HIVE_ADAPTER_SHIFT;
  if (number && number < HIVE_MAX_ADAPTERS && hive_adapters) {
    *hive_pending_callback() = (uintptr_t)pointer % (1UL << HIVE_ADAPTER_SHIFT);
    return hive_adapters[number];
  }

  const struct hive_route *route;
  unsigned party = hive_current_party();
  uintptr_t door = 0;
  bool is_allowed = !HIVE_FOR_SANDBOX;
  FOR_EACH_ROUTE(route, pointer) {
    if (route->party == party && route->target)
      return (void *)route->target;
    if (route->party == HIVE_HOST_PARTY)
      door = route->target;
    is_allowed |= pointer && route->party == party + HIVE_ROUTE_ALLOWS;
  }
  if (!is_allowed)
    hive_trap(HIVE_TRAP_BAD_CALL, NULL);
  if (!door && hive_may_discard())
    check_target(pointer);
  return (void *)door;
}

static bool is_own_code(const void *pointer) {
  return hive_in_image(hive_domain(hive_current_party())->code,
                       (uintptr_t)pointer);
}

static bool gives_mark(const struct hive_route *route, uint64_t mark) {
  return route->party == HIVE_ROUTE_MARK &&
         (hive_mark_fits(route->target, mark) ||
          route->target == HIVE_ANY_MARK);
}

/* The route that says that `pointer` counts as having `mark`, or NULL. */
static const struct hive_route *find_mark(const void *pointer, uint64_t mark) {
  const struct hive_route *route;
  FOR_EACH_ROUTE(route, pointer) {
    if (gives_mark(route, mark))
      return route;
  }
  return NULL;
}

/* Earlier results of find_mark for the domain's own assembly, which a loop may
 * call through a pointer. They are checked as the hints are. */
enum { MARK_HINTS = HIVE_FOR_INSTANCES ? 1 : 32 };
static uint32_t mark_hints[MARK_HINTS];

static uint32_t *mark_hint(const void *pointer) {
  return &mark_hints[((uintptr_t)pointer >> 5) % MARK_HINTS];
}

static const struct hive_route *first_route(void) {
  return (const void *)hive_loaded(__hive_image.routes.start);
}

__attribute__((noinline)) static void *__hive_check_mark(void *pointer,
                                                         uint64_t mark) {
  void *target = pointer;
  if (!is_own_code(pointer)) {
    target = __hive_route(pointer);
    if (!is_own_code(target) || find_mark(pointer, mark))
      return target;
  }
  if (hive_has_mark(target, mark) || __hive_image.flags & HIVE_IMAGE_ANY_TARGET)
    return target;
  const struct hive_route *route = find_mark(target, mark);
  if (!route)
    hive_trap(HIVE_TRAP_BAD_TARGET, NULL);
  __atomic_store_n(mark_hint(target), route - first_route(), __ATOMIC_RELAXED);
  return target;
}

static bool is_hinted(const void *pointer, uint64_t mark) {
  size_t row = __atomic_load_n(mark_hint(pointer), __ATOMIC_RELAXED);
  const struct hive_route *route = first_route() + row;
  return row * sizeof *route <
             __hive_image.routes.end - __hive_image.routes.start &&
         route->pointer == (uintptr_t)pointer && gives_mark(route, mark) &&
         is_own_code(pointer);
}

/* As __hive_route, for any pointer. It may lead to the domain's own code only
 * if that is a function with the call's mark. */
void *__hive_route_marked(void *pointer, uint64_t negated_mark) {
  return is_hinted(pointer, -negated_mark)
             ? pointer
             : __hive_check_mark(pointer, -negated_mark);
}
