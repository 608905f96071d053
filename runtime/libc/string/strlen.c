#include "runtime/libc/string/vector.h"

#include <string.h>

static inline uint64_t terminators(uintptr_t granule) {
  return lane_nibbles((bytes16)(AT(bytes16, granule) == 0));
}

/* Reads whole tag granules, and only those that hold part of the string. */
size_t strlen(const char *string) {
  uintptr_t start = (uintptr_t)string, granule = start - start % 16;
  uint64_t found = terminators(granule) >> start % 16 * 4;
  if (found)
    return __builtin_ctzl(found) / 4;
  do {
    granule += 16;
    found = terminators(granule);
  } while (!found);
  return granule - start + __builtin_ctzl(found) / 4;
}
