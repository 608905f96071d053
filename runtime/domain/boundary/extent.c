#include "runtime/domain/boundary/extent.h"

#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"

#include <string.h>

enum { SMALLEST_PAGE = 4096, ADDRESS_BITS = 48 };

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

static bool is_zero(const char *element, size_t unit) {
  for (size_t i = 0; i < unit; i++)
    if (element[i])
      return false;
  return true;
}

size_t hive_extent(const void *object, __hive_count count, size_t unit) {
  if (count != __HIVE_STRING)
    return bytes_in(count, unit);
  if (unit == 1)
    return strlen(object) + 1;
  const char *end = object;
  while (!is_zero(end, unit))
    end += unit;
  return end + unit - (const char *)object;
}

/* Even measuring private memory would tell the caller about it. */
static size_t measure_public(const char *start, size_t unit) {
  for (const char *at = start;;) {
    size_t step =
        unit > 1 ? unit : SMALLEST_PAGE - (uintptr_t)at % SMALLEST_PAGE;
    hive_from_host((void *)at, step);
    const char *last =
        unit > 1 ? (is_zero(at, unit) ? at : NULL) : memchr(at, 0, step);
    if (last)
      return last + unit - start;
    at += step;
  }
}

size_t hive_public_extent(const void *object, __hive_count count, size_t unit) {
  if (count == __HIVE_STRING)
    return measure_public(object, unit);
  size_t size = bytes_in(count, unit);
  hive_from_host((void *)object, size);
  return size;
}

void __hive_check_own(const volatile void *object, __hive_count count,
                      size_t unit) {
  if (object)
    __hive_check_range(object, hive_extent((const void *)object, count, unit));
}

void __hive_check_shared(const volatile void *object, __hive_count count,
                         size_t unit) {
  if (object)
    hive_public_extent((const void *)object, count, unit);
}
