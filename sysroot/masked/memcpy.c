/* memcpy, in C so that the compiler masks it. Every size is covered by blocks
 * of a fixed size, of which the last may overlap the one before. */

#include <string.h>

#define COPY_ENDS(block)                                                       \
  do {                                                                         \
    __builtin_memcpy_inline(to, from, block);                                  \
    __builtin_memcpy_inline(to + size - (block), from + size - (block),        \
                            block);                                            \
  } while (0)

void *memcpy(void *restrict destination, const void *restrict source,
             size_t size) {
  char *to = destination;
  const char *from = source;
  for (; size > 128; to += 64, from += 64, size -= 64)
    __builtin_memcpy_inline(to, from, 64);

  if (size >= 16) {
    if (size > 64)
      COPY_ENDS(64);
    else if (size > 32)
      COPY_ENDS(32);
    else
      COPY_ENDS(16);
  } else if (size >= 8) {
    COPY_ENDS(8);
  } else if (size >= 4) {
    COPY_ENDS(4);
  } else if (size > 0) {
    COPY_ENDS(1);
    to[size / 2] = from[size / 2];
  }
  return destination;
}
