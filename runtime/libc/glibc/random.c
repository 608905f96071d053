/* Random bytes, which go from the kernel straight into private memory. */
#include "runtime/domain/domain.h"
#include "runtime/domain/kernel.h"

#include <errno.h>
#include <stdlib.h>

void arc4random_buf(void *buffer, size_t size) {
  for (char *next = buffer; size;) {
    long count =
        HIVE_KERNEL_CALL(SYS_getrandom, hive_kernel_room(next, size), size);
    if (count == -EINTR)
      continue;
    if (count <= 0)
      abort();
    next += count;
    size -= count;
  }
}
