/* System calls on the domain's memory. They make no copy, unless they must. */
#ifndef HIVE_KERNEL_H
#define HIVE_KERNEL_H

#include "runtime/core/instances/abi.h"
#include "runtime/domain/domain.h"

#include <stddef.h>
#include <sys/syscall.h>

enum { HIVE_LARGEST_ERROR = 4095 };

#ifdef __aarch64__
/* A program that defines this symbol makes the copies and checks of a Realm
 * under any monitor. That is for tests, and takes no protection away. */
extern const char hive_always_copy __asm__("host.__hive_always_copy")
    __attribute__((weak));

/* Whether the kernel is given only host memory, and is not believed. */
static inline bool hive_must_copy(void) {
  return hive_in_realm() || &hive_always_copy;
}

/* hive_kernel_call or hive_kernel_wait in that case; see libc/kernel/. */
long hive_kernel_copied_call(long number, const long arguments[6],
                             bool is_cancellable);

/* The same, with the arguments as they are. */
long hive_kernel_public_call(long number, const long arguments[6],
                             bool is_cancellable);
#else
static inline bool hive_must_copy(void) { return false; }
#endif

/* A pointer through which the kernel, and nobody else, can reach `size` bytes
 * of the caller's. Another domain's memory is a violation. NULL stays NULL.
 * Under hive_must_copy it is `buffer`, which the call itself checks and copies.
 */
void *hive_kernel_buffer(const void *buffer, size_t size);

/* The same, for memory that the kernel may write. */
static inline void *hive_kernel_room(const void *buffer, size_t size) {
  if (HIVE_FOR_SANDBOX && buffer)
    __hive_check_writable(buffer, size);
  return hive_kernel_buffer(buffer, size);
}

/* Both return a negated error number on failure, and leave errno alone. The
 * second is a cancellation point. */
long hive_kernel_call(long number, long a, long b, long c, long d, long e,
                      long f);
long hive_kernel_wait(long number, long a, long b, long c, long d, long e,
                      long f);

/* The same, with a number and up to six arguments of any scalar type. */
#define HIVE_KERNEL_CALL(...)                                                  \
  HIVE_SIX_WORDS(hive_kernel_call, __VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define HIVE_KERNEL_WAIT(...)                                                  \
  HIVE_SIX_WORDS(hive_kernel_wait, __VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define HIVE_SIX_WORDS(function, number, a, b, c, d, e, f, ...)                \
  function(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e),      \
           (long)(f))

static inline uint64_t hive_tenure(void) {
  return HIVE_FOR_INSTANCES ? __atomic_load_n(&hive_current_context()->tenure,
                                              __ATOMIC_RELAXED)
                            : 0;
}

/* An instance can lose its tag while the kernel has pointers that carry it, or
 * have parts that are yet to get it back. This repeats a statement that has
 * `faulted` for what may be those reasons, and counts the `repeats`. */
#define HIVE_WITH_ONE_TAG(faulted)                                             \
  for (uint64_t tenure_ = hive_tenure(), repeats = 0, again_ = true; again_;   \
       again_ = HIVE_TAG_CHANGES && (faulted) && !hive_must_copy() &&          \
                (!repeats++ || tenure_ != hive_tenure()),                      \
                tenure_ = hive_tenure())

/* Turns such a result into libc's: -1 and errno. */
long hive_kernel_result(long result);

#endif
