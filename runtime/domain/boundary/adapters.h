/* A callback whose arguments need copies is called through an *adapter*. The
 * domain keeps the callback's address with the adapter's number in its top
 * bits, so it can store it under any type, and every call of it asks
 * __hive_route. */
#ifndef HIVE_ADAPTERS_H
#define HIVE_ADAPTERS_H

#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"

enum {
  HIVE_ADAPTER_SHIFT = 48,
  HIVE_MAX_ADAPTERS = HIVE_FOR_INSTANCES ? 64 : 1024
};

/* By number, from 1. NULL until the domain has one. */
extern void *_Atomic *_Atomic hive_adapters
    __attribute__((visibility("hidden")));

void *__hive_route(void *pointer);

/* Where an adapter finds the callback, as its first act. */
static inline uintptr_t *hive_pending_callback(void) {
  return (uintptr_t *)(hive_current_lane() + HIVE_LANE_CALLBACK);
}

#endif
