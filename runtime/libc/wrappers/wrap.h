/* How a wrapper's arguments reach the kernel, or the host. */
#ifndef HIVE_WRAP_H
#define HIVE_WRAP_H

#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"
#include "runtime/domain/kernel.h"
#include "runtime/domain/life.h"
#include "runtime/libc/wrappers/loan.h"

#include <string.h>
#include <sys/types.h>

/* System calls that set errno. WAIT is a cancellation point. */
#define CALL(...) hive_kernel_result(HIVE_KERNEL_CALL(__VA_ARGS__))
#define WAIT(...) hive_kernel_result(HIVE_KERNEL_WAIT(__VA_ARGS__))

/* Their buffers, which are copied only under hive_must_copy. The kernel may
 * write any that is not const. */
#define KERNEL(buffer, size)                                                   \
  _Generic(1 ? (buffer) : (void *)1,                                           \
      const void *: hive_kernel_buffer,                                        \
      default: hive_kernel_room)(buffer, size)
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
#define OUT(object) hive_lend(&loans, object, sizeof *(object), FILLED(object))
#define OUT_BYTES(buffer, size) hive_lend(&loans, buffer, size, LOAN_OUT)
#define IN_OUT_BYTES(buffer, size)                                             \
  hive_lend(&loans, buffer, size, LOAN_IN | LOAN_OUT)
#define FILLED(object)                                                         \
  (LOAN_OUT | HIVE_ADDRESSES_IN(object) << LOAN_ADDRESSES_SHIFT)

/* These leave out what the host does not read: see fields.h. The first two go
 * by the type, and the others name a copier. */
#ifdef __GLIBC__
#define FIELDS(object, size, kind, copier)                                     \
  hive_lend(&loans, object, size, LOAN_IN | (kind))
#else
#define FIELDS(object, size, kind, copier)                                     \
  hive_lend_fields(&loans, object, size, kind, copier)
#endif
#define IN(object) FIELDS(object, sizeof *(object), 0, HIVE_COPIER_FOR(object))
#define IN_OUT(object)                                                         \
  FIELDS(object, sizeof *(object), FILLED(object), HIVE_COPIER_FOR(object))
#define IN_AS(name, object)                                                    \
  FIELDS(object, sizeof *(object), 0, hive_copy_##name)
#define IN_OUT_AS(name, object)                                                \
  FIELDS(object, sizeof *(object), FILLED(object), hive_copy_##name)
#define IN_STAMPS(pair)                                                        \
  FIELDS(pair, 2 * sizeof *(pair), 0, hive_copy_time_stamps)
#define IN_ADDRESS(address, size) FIELDS(address, size, 0, hive_copy_address)

/* A result of the host's. If it is a pointer, then under hive_must_copy it may
 * not be a private one. */
#define FROM_HOST(value)                                                       \
  ({                                                                           \
    __auto_type value_ = (value);                                              \
    if (__builtin_classify_type(value_) ==                                     \
            __builtin_classify_type((void *)0) &&                              \
        hive_must_copy())                                                      \
      hive_from_host((void *)(uintptr_t)value_, 1);                            \
    value_;                                                                    \
  })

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
