/* How a wrapper's arguments reach the host. Each but KERNEL needs `loans`. */
#ifndef HIVE_WRAP_H
#define HIVE_WRAP_H

#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"
#include "runtime/libc/wrappers/loan.h"

#include <string.h>
#include <sys/types.h>

/* A buffer that the host's libc hands straight to the kernel: no copy. */
#define KERNEL(buffer, size) hive_kernel_buffer(buffer, size)
/* Two arguments: such a buffer, and the size that the kernel updates. */
#define KERNEL_SIZED(buffer, size)                                             \
  KERNEL(buffer, (buffer) && (size) ? *(size) : 0), KERNEL(size, sizeof *(size))

#define STRING(string) hive_lend_string(&loans, string)
#define STRING_OUT(buffer, size)                                               \
  hive_lend(&loans, buffer, size, LOAN_OUT | LOAN_STRING)
#define IN_OUT_STRING(string)                                                  \
  hive_lend(&loans, string, strlen(string) + 1,                                \
            LOAN_IN | LOAN_OUT | LOAN_STRING)

#define IN_ARRAY(array, count)                                                 \
  hive_lend(&loans, array, (count) * sizeof *(array), LOAN_IN)
#define OUT_ARRAY(array, count)                                                \
  hive_lend(&loans, array, (count) * sizeof *(array), LOAN_OUT)
#define IN_BYTES(buffer, size) hive_lend(&loans, buffer, size, LOAN_IN)
#define IN(object) IN_ARRAY(object, 1)
#define OUT(object) OUT_ARRAY(object, 1)
#define IN_OUT(object)                                                         \
  hive_lend(&loans, object, sizeof *(object), LOAN_IN | LOAN_OUT)

/* Callers index their buffers with a count, so it may not exceed `limit`. */
static inline ssize_t hive_checked_count(ssize_t count, size_t limit) {
  if (count >= 0 && (size_t)count > limit)
    hive_trap(HIVE_TRAP_BAD_POINTER, NULL);
  return count < 0 ? -1 : count;
}

#define LOANS                                                                  \
  struct loans loans;                                                          \
  loans.count = 0

#endif
