#include "runtime/domain/boundary/extent.h"

#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"

#include <string.h>

enum { SMALLEST_PAGE = 4096 };

/* Even measuring private memory would tell the caller about it. */
static size_t measure_public(const char *start, size_t unit) {
  for (const char *at = start;;) {
    size_t step =
        unit > 1 ? unit : SMALLEST_PAGE - (uintptr_t)at % SMALLEST_PAGE;
    hive_from_host((void *)at, step);
    const char *last =
        unit > 1 ? (hive_is_zero(at, unit) ? at : NULL) : memchr(at, 0, step);
    if (last)
      return last + unit - start;
    at += step;
  }
}

size_t hive_public_extent(const void *object, __hive_count count, size_t unit) {
  if (count == __HIVE_STRING)
    return measure_public(object, unit);
  size_t size = hive_extent(object, count, unit);
  hive_from_host((void *)object, size);
  return size;
}

void __hive_check_shared(const volatile void *object, __hive_count count,
                         size_t unit) {
  if (object)
    hive_public_extent((const void *)object, count, unit);
}
