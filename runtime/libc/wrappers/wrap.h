/* How a wrapper's arguments reach the kernel, or the host. */
#ifndef HIVE_WRAP_H
#define HIVE_WRAP_H

#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"
#include "runtime/domain/kernel.h"
#include "runtime/libc/wrappers/loan.h"

#include <string.h>
#include <sys/types.h>

/* System calls that set errno. WAIT is a cancellation point. */
#define CALL(...) hive_kernel_result(HIVE_KERNEL_CALL(__VA_ARGS__))
#define WAIT(...) hive_kernel_result(HIVE_KERNEL_WAIT(__VA_ARGS__))

/* Their buffers, which are not copied. */
#define KERNEL(buffer, size) hive_kernel_buffer(buffer, size)
#define KERNEL_STRING(string)                                                  \
  KERNEL(string, hive_is_private(string) ? strlen(string) + 1 : 0)
/* Two arguments: such a buffer, and the size that the kernel updates. */
#define KERNEL_SIZED(buffer, size)                                             \
  KERNEL(buffer, (buffer) && (size) ? *(size) : 0), KERNEL(size, sizeof *(size))

/* The arguments of the host's functions. Each needs LOANS. */
#define STRING(string) hive_lend_string(&loans, string)
#define STRINGS(list) hive_lend_strings(&loans, list)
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
#define OUT_BYTES(buffer, size) hive_lend(&loans, buffer, size, LOAN_OUT)
#define IN_OUT_BYTES(buffer, size)                                             \
  hive_lend(&loans, buffer, size, LOAN_IN | LOAN_OUT)
#define IN_OUT(object) IN_OUT_BYTES(object, sizeof *(object))

/* The name that -D_FILE_OFFSET_BITS=64 gives a function of glibc's. */
#ifdef __GLIBC__
#define LARGE(name) HIVE_ALIAS(name##64, name);
#else
#define LARGE(name)
#endif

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
