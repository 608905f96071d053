/* Checks the host's calls to functions that lack the exact mark. */
#include "integrity.h"

#pragma GCC visibility push(hidden)
__attribute__((weak)) extern const int32_t
    offsets[] __asm__("__start_" HIVE_TARGET_SECTION),
    offsets_end[] __asm__("__stop_" HIVE_TARGET_SECTION);
#pragma GCC visibility pop

/* Rows that were found earlier. Each is checked before it is used. */
enum { HINTS = 509 };
static uint32_t hints[HINTS];

static bool matches(size_t row, uintptr_t pointer, uint64_t mark) {
  const struct hive_target *target =
      (const void *)((const char *)&offsets[row] + offsets[row]);
  return target->pointer == pointer &&
         (hive_mark_fits(target->mark, mark) || target->mark == HIVE_ANY_MARK);
}

void __hive_check_call(uintptr_t pointer, uint64_t negated_mark) {
  uint64_t mark = -negated_mark;
  if (hive_has_mark((const void *)pointer, mark))
    return;

  size_t count = offsets_end - offsets;
  uint32_t *hint = &hints[pointer % HINTS];
  size_t row = __atomic_load_n(hint, __ATOMIC_RELAXED);
  if (row < count && matches(row, pointer, mark))
    return;
  for (row = 0; row < count; row++)
    if (matches(row, pointer, mark)) {
      __atomic_store_n(hint, row, __ATOMIC_RELAXED);
      return;
    }
  hive_integrity_fail(HIVE_TRAP_BAD_TARGET, "bad-call");
}
