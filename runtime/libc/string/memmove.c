#include "runtime/libc/string/vector.h"

#include <string.h>

/* Copies between one and two of `type`, as two pieces that may overlap. */
#define COPY_ENDS(type, to, from, size)                                        \
  do {                                                                         \
    type head = AT(type, from),                                                \
         tail = AT(type, (from) + (size) - sizeof(type));                      \
    AT(type, to) = head;                                                       \
    AT(type, (to) + (size) - sizeof(type)) = tail;                             \
  } while (0)

static inline void copy64(char *to, const char *from) {
  bytes32 low = AT(bytes32, from), high = AT(bytes32, from + 32);
  AT(bytes32, to) = low;
  AT(bytes32, to + 32) = high;
}

/* The ends are read first and written last, which leaves the loop whole
 * aligned pieces and is right however the buffers overlap. */
BULK void copy_long(HIVE_OUT(size) char *to, HIVE_IN(size) const char *from,
                    size_t size) {
  bytes32 head0 = AT(bytes32, from), head1 = AT(bytes32, from + 32);
  bytes32 tail0 = AT(bytes32, from + size - 64);
  bytes32 tail1 = AT(bytes32, from + size - 32);
  if ((uintptr_t)to - (uintptr_t)from >= size) {
    for (size_t done = 64 - (uintptr_t)to % 16; done < size - 64; done += 64)
      copy64(to + done, from + done);
  } else {
    for (size_t left = size - 64 + -(uintptr_t)(to + size) % 16; left > 64;
         left -= 64)
      copy64(to + left - 64, from + left - 64);
  }
  AT(bytes32, to) = head0;
  AT(bytes32, to + 32) = head1;
  AT(bytes32, to + size - 64) = tail0;
  AT(bytes32, to + size - 32) = tail1;
}

void *memmove(void *destination, const void *source, size_t size) {
  char *to = destination;
  const char *from = source;
  if (size <= 16) {
    if (size >= 8) {
      COPY_ENDS(bytes8, to, from, size);
    } else if (size >= 4) {
      COPY_ENDS(bytes4, to, from, size);
    } else if (size) {
      char first = from[0], middle = from[size / 2], last = from[size - 1];
      to[0] = first;
      to[size / 2] = middle;
      to[size - 1] = last;
    }
  } else if (size <= 32) {
    COPY_ENDS(bytes16, to, from, size);
  } else if (size <= 64) {
    COPY_ENDS(bytes32, to, from, size);
  } else {
    copy_long(to, from, size);
  }
  return destination;
}

/* Only long copies pay for allowing an overlap, and they pay one comparison. */
__typeof__(memcpy) memcpy __attribute__((alias("memmove")));
