#include "runtime/libc/string/vector.h"

#include <string.h>

/* All but the first and last 32 bytes, or more. */
BULK void fill_middle(HIVE_OUT(size) char *to, int value, size_t size) {
  bytes32 wide = (bytes32){0} + (uint8_t)value;
  char *end = to + size;
  for (to += 32 - (uintptr_t)to % 16; to < end - 64; to += 64)
    AT(bytes32, to) = AT(bytes32, to + 32) = wide;
  AT(bytes32, end - 64) = wide;
}

void *memset(void *destination, int value, size_t size) {
  char *to = destination, *end = to + size;
  if (size < 16) {
    uint64_t word = (uint8_t)value * (UINT64_MAX / UINT8_MAX);
    if (size >= 8)
      AT(bytes8, to) = AT(bytes8, end - 8) = word;
    else if (size >= 4)
      AT(bytes4, to) = AT(bytes4, end - 4) = (uint32_t)word;
    else if (size)
      to[0] = to[size / 2] = end[-1] = (char)value;
    return destination;
  }

  bytes32 wide = (bytes32){0} + (uint8_t)value;
  if (size <= 32) {
    AT(bytes16, to) = AT(bytes16, end - 16) = (bytes16){0} + (uint8_t)value;
    return destination;
  }
  AT(bytes32, to) = wide;
  if (size > 64)
    fill_middle(to, value, size);
  AT(bytes32, end - 32) = wide;
  return destination;
}
