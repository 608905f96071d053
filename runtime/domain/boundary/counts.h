/* Turns the count of an annotation into bytes. */
#ifndef HIVE_COUNTS_H
#define HIVE_COUNTS_H

#include "runtime/include/hive/wrappers.h"

#include <stdbool.h>
#include <stdint.h>

/* Of an object that the caller vouches for. */
size_t hive_extent(const void *object, __hive_count count, size_t unit);

static inline bool hive_is_zero(const char *element, size_t unit) {
  for (size_t i = 0; i < unit; i++)
    if (element[i])
      return false;
  return true;
}

/* An element's size is a multiple of its alignment. */
static inline void *hive_align_for(void *room, size_t unit) {
  return __builtin_align_up(room, unit & -unit);
}

/* How much stack holds an aligned copy and a spare element, or 0 if too much.
 */
static inline size_t hive_stack_room(size_t size, size_t unit) {
  const size_t most = 4096;
  return size <= most && unit <= most
             ? size + (size ? 1 : unit) + (unit & -unit)
             : 0;
}

#endif
