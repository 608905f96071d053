#include "runtime/libc/string/vector.h"

#include <string.h>

/* Like musl, the result is the difference of the first bytes that differ. */
static inline int compare_words(uint64_t left, uint64_t right) {
  if (left == right)
    return 0;
  unsigned shift = __builtin_ctzl(left ^ right) & ~7U;
  return (uint8_t)(left >> shift) - (uint8_t)(right >> shift);
}

static inline uint64_t ends4(const uint8_t *bytes, size_t size) {
  return AT(bytes4, bytes) | (uint64_t)AT(bytes4, bytes + size - 4) << 32;
}

int memcmp(const void *first, const void *second, size_t size) {
  const uint8_t *left = first, *right = second;
  if (size < 4) {
    for (size_t i = 0; i < size; i++)
      if (left[i] != right[i])
        return left[i] - right[i];
    return 0;
  }
  if (size < 8)
    return compare_words(ends4(left, size), ends4(right, size));
  if (size <= 16) {
    uint64_t a = AT(bytes8, left), b = AT(bytes8, right);
    if (a != b)
      return compare_words(a, b);
    return compare_words(AT(bytes8, left + size - 8),
                         AT(bytes8, right + size - 8));
  }

  /* The last piece overlaps the one before it. */
  for (size_t at = 0, last = size - 16;; at = at + 16 < last ? at + 16 : last) {
    uint64_t differing = lane_nibbles(
        (bytes16)(AT(bytes16, left + at) != AT(bytes16, right + at)));
    if (differing) {
      at += __builtin_ctzl(differing) / 4;
      return left[at] - right[at];
    }
    if (at == last)
      return 0;
  }
}

__typeof__(memcmp) bcmp __attribute__((alias("memcmp")));
