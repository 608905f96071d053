/* Both halves have this file: a sandbox's outputs are measured on both sides.
 */
#include "runtime/domain/boundary/counts.h"

#include "runtime/core/abi.h"

#include <string.h>

enum { ADDRESS_BITS = 48 };

/* No result of two such operands overflows, or equals __HIVE_STRING. */
static __hive_count bounded(__hive_count value) {
  if (value >> ADDRESS_BITS > 0 || value >> ADDRESS_BITS < -1)
    hive_trap(HIVE_TRAP_BAD_SIZE, NULL);
  return value;
}

__hive_count __hive_add(__hive_count a, __hive_count b) {
  return bounded(a) + bounded(b);
}

__hive_count __hive_subtract(__hive_count a, __hive_count b) {
  return bounded(a) - bounded(b);
}

__hive_count __hive_multiply(__hive_count a, __hive_count b) {
  return bounded(a) * bounded(b);
}

static size_t bytes_in(__hive_count count, size_t unit) {
  size_t size;
  if (count >> ADDRESS_BITS ||
      __builtin_mul_overflow((size_t)count, unit, &size) ||
      size >> ADDRESS_BITS)
    hive_trap(HIVE_TRAP_BAD_SIZE, NULL);
  return size;
}

size_t hive_extent(const void *object, __hive_count count, size_t unit) {
  if (count != __HIVE_STRING)
    return bytes_in(count, unit);
  if (unit == 1)
    return strlen(object) + 1;
  const char *end = object;
  while (!hive_is_zero(end, unit))
    end += unit;
  return end + unit - (const char *)object;
}
