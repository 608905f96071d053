/* The handles that a domain has given out. NULL is always accepted. */
#include "runtime/core/abi.h"
#include "runtime/domain/boundary/table.h"

#include <hive.h>

/* A handle's row. Above these bits it counts the calls out that hold it. */
enum { OPEN = 1, CLOSING = 2, HELD = 4 };

static void set_state(const volatile void *handle, size_t type,
                      uintptr_t state) {
  hive_table_set(handle, type, state);
  if (!state)
    hive_end_loans(handle);
}

void __hive_check_handle(const volatile void *handle, size_t type) {
  if (handle && !hive_table_get(handle, type))
    hive_trap(HIVE_TRAP_BAD_HANDLE, NULL);
}

/* If it was closing, another thread has been given its address already. */
void __hive_issue_handle(const volatile void *handle, size_t type) {
  if (!handle || hive_table_get(handle, type) % HELD == OPEN)
    return;
  hive_lock_table();
  set_state(handle, type, (hive_table_get(handle, type) & -HELD) | OPEN);
  hive_unlock_table();
}

void __hive_hold_handle(const volatile void *handle, size_t type, int change) {
  if (!handle)
    return;
  hive_lock_table();
  set_state(handle, type, hive_table_get(handle, type) + (long)change * HELD);
  hive_unlock_table();
}

/* It stays valid until the call ends, for the callbacks that closing may run.
 */
void __hive_start_closing(const volatile void *handle, size_t type) {
  if (!handle)
    return;
  hive_lock_table();
  uintptr_t state = hive_table_get(handle, type);
  if (state % HELD != OPEN)
    hive_trap(HIVE_TRAP_BAD_HANDLE, NULL);
  set_state(handle, type, state - OPEN + CLOSING);
  hive_unlock_table();
}

void __hive_finish_closing(const volatile void *handle, size_t type,
                           int closed) {
  if (!handle)
    return;
  hive_lock_table();
  uintptr_t state = hive_table_get(handle, type);
  if (state & CLOSING)
    set_state(handle, type, state - CLOSING + (closed ? 0 : OPEN));
  hive_unlock_table();
}
