/* The trusted half's calls to the monitor, as in monitor/abi/realm.h. */
#ifndef HIVE_CCA_CALLS_H
#define HIVE_CCA_CALLS_H

#include "monitor/abi/realm.h"

#include <stddef.h>

#define HIVE_MONITOR_CALL(number, a, b, c)                                     \
  ({                                                                           \
    register uintptr_t x0 __asm__("x0") = (a), x1 __asm__("x1") = (b),         \
                          x2 __asm__("x2") = (c);                              \
    __asm__ volatile("svc %3"                                                  \
                     : "+r"(x0), "+r"(x1)                                      \
                     : "r"(x2), "i"(number)                                    \
                     : "memory");                                              \
    (long)x0;                                                                  \
  })

static inline long hive_set_pages(uintptr_t address, size_t size,
                                  unsigned state) {
  return HIVE_MONITOR_CALL(HIVE_SVC_SET, address, size, state);
}

static inline long hive_move_pages(uintptr_t address, size_t size,
                                   uint32_t gpt) {
  return HIVE_MONITOR_CALL(HIVE_SVC_MOVE, address, size, gpt);
}

static inline long hive_switch_gpt(uint32_t gpt) {
  return HIVE_MONITOR_CALL(HIVE_SVC_SWITCH, gpt, 0, 0);
}

static inline uint32_t hive_current_gpt(void) {
  uint64_t view;
  __asm__ volatile("mrs %0, tpidrro_el0" : "=r"(view));
  return view - 1;
}

static inline long hive_take_context(struct hive_realm_context *context) {
  return HIVE_MONITOR_CALL(HIVE_SVC_TAKE, (uintptr_t)context, 0, 0);
}

static inline void hive_restore_context(struct hive_realm_context *context) {
  HIVE_MONITOR_CALL(HIVE_SVC_RESTORE, (uintptr_t)context, 0, 0);
}

/* For when private memory may not be as the trusted half believes. */
static inline _Noreturn void hive_abort_realm(void) {
  HIVE_MONITOR_CALL(HIVE_SVC_ABORT, 0, 0, 0);
  __builtin_unreachable();
}

#endif
