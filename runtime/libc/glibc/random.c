/* Random bytes, which go from the kernel straight into private memory. */
#include "runtime/domain/domain.h"
#include "runtime/domain/kernel.h"

#include <errno.h>
#include <stdlib.h>

HIVE_IMPORT(abort);

void arc4random_buf(void *buffer, size_t size) {
  for (char *next = buffer; size;) {
    long count =
        HIVE_KERNEL_CALL(SYS_getrandom, hive_kernel_buffer(next, size), size);
    if (count == -EINTR)
      continue;
    if (count <= 0) {
      host_abort();
      __builtin_trap();
    }
    next += count;
    size -= count;
  }
}
