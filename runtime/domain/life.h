/* Which life of which domain or instance is running, and what it holds. */
#ifndef HIVE_LIFE_H
#define HIVE_LIFE_H

#include "runtime/core/recovery/abi.h"
#include "runtime/core/recovery/holdings.h"
#include "runtime/domain/domain.h"

/* As a victim would be named. */
static inline uint64_t hive_current_owner(void) {
  return HIVE_FOR_INSTANCES ? hive_running_instance()
                            : hive_handle(0, hive_current_party(), 0);
}

static inline uint32_t hive_current_life(void) {
  return *(const uint32_t *)(hive_current_lane() + HIVE_LANE_LIFE);
}

/* Has the host call one of its functions, and note what that opens or closes.
 */
long hive_call_holding(enum hive_effect effect, void *function, long a, long b,
                       long c, long d, long e, long f);

/* The same, for an imported function and its arguments. */
#define HOLDING(effect, name, ...)                                             \
  ((__typeof__(host_##name(__VA_ARGS__)))HOLDING_WORDS(                        \
      effect, (void *)host_##name, __VA_ARGS__ __VA_OPT__(, ) 0, 0, 0, 0, 0,   \
      0, 0))
#define HOLDING_WORDS(...) HOLDING_SIX_WORDS(__VA_ARGS__)
#define HOLDING_SIX_WORDS(effect, function, a, b, c, d, e, f, ...)             \
  hive_call_holding(effect, function, (long)(a), (long)(b), (long)(c),         \
                    (long)(d), (long)(e), (long)(f))

/* Notes a descriptor that the domain has opened itself, and returns it. */
long hive_hold_descriptor(long descriptor);

/* Stands for abort: it returns only if no HIVE_ON_FAULT covers the call. */
__attribute__((always_inline)) static inline void hive_try_abort(void) {
  if (hive_may_discard() && __hive_request(HIVE_REQUEST_WOULD_REWIND, 0, 0) > 0)
    hive_trap(HIVE_TRAP_ABORT, NULL);
}

#endif
