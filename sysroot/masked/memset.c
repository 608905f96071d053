/* memset, in C so that the compiler masks it. See memcpy.c for the method. */

#include <string.h>

#define FILL_ENDS(block)                                                       \
  do {                                                                         \
    __builtin_memset_inline(to, byte, block);                                  \
    __builtin_memset_inline(to + size - (block), byte, block);                 \
  } while (0)

void *memset(void *destination, int byte, size_t size) {
  char *to = destination;
  for (; size > 128; to += 64, size -= 64)
    __builtin_memset_inline(to, byte, 64);

  if (size >= 16) {
    if (size > 64)
      FILL_ENDS(64);
    else if (size > 32)
      FILL_ENDS(32);
    else
      FILL_ENDS(16);
  } else if (size >= 8) {
    FILL_ENDS(8);
  } else if (size >= 4) {
    FILL_ENDS(4);
  } else if (size > 0) {
    FILL_ENDS(1);
    to[size / 2] = byte;
  }
  return destination;
}
