#include "runtime/libc/string/vector.h"

#include <string.h>

static size_t search_bitmap(const char *string, const char *set) {
  uint64_t ends[4] = {1};
  for (const uint8_t *each = (const uint8_t *)set; *each; each++)
    ends[*each / 64] |= 1UL << *each % 64;
  const uint8_t *at = (const uint8_t *)string;
  while (!(ends[*at / 64] >> *at % 64 & 1))
    at++;
  return (const char *)at - string;
}

static inline uint64_t ends_in(uintptr_t granule, uint8_t a, uint8_t b) {
  bytes16 bytes = AT(bytes16, granule);
  return lane_nibbles((bytes16)((bytes == 0) | (bytes == a) | (bytes == b)));
}

/* Most sets have one or two members. This reads as strlen does. */
size_t strcspn(const char *string, const char *set) {
  uint8_t a = set[0], b = a ? set[1] : 0;
  if (b && set[2])
    return search_bitmap(string, set);
  uintptr_t start = (uintptr_t)string, granule = start - start % 16;
  uint64_t found = ends_in(granule, a, b) >> start % 16 * 4;
  if (found)
    return __builtin_ctzl(found) / 4;
  do {
    granule += 16;
    found = ends_in(granule, a, b);
  } while (!found);
  return granule - start + __builtin_ctzl(found) / 4;
}
