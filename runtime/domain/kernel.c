/* The kernel checks a buffer against the thread's keys on x86-64, so there the
 * domain makes the call itself. On AArch64 it checks the pointer's tag, so the
 * host's libc can make it. A Realm's memory is closed to the kernel.
 */
#include "runtime/domain/kernel.h"

#include "runtime/domain/life.h"
#include "runtime/domain/permits.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

#ifdef __aarch64__
enum { TAG_SHIFT = 56 };

HIVE_IMPORT(__hive_call_kernel);
HIVE_IMPORT(__hive_resets);

static void *with_rights(const void *pointer) {
  const uintptr_t address_mask = ((uintptr_t)1 << TAG_SHIFT) - 1;
  /* Under -fhive-masks=bfxil, x18 also holds the last address. */
  uintptr_t tag;
  __asm__("mov %0, x18" : "=r"(tag));
  return (void *)(((uintptr_t)pointer & address_mask) | (tag & ~address_mask));
}

/* An argument that hive_kernel_buffer may have tagged. The kernel cannot have a
 * parked extent tagged, so a repeated call touches it first. */
static long renewed(long word, bool is_repeat) {
  uintptr_t tag = (uintptr_t)word >> TAG_SHIFT;
  if (!HIVE_FOR_INSTANCES || !tag || tag >= HIVE_TRUSTED_PARTY ||
      !hive_is_private((void *)word))
    return word;
  if (is_repeat)
    __hive_check_range((void *)word, 1);
  return (long)with_rights((void *)word);
}

/* A reset must not miss a call that has left the domain and is not yet marked
 * as in the kernel. It is counted just before it starts, so that call sees it.
 */
static long ask_host(bool is_cancellable, long number, long a, long b, long c,
                     long d, long e, long f) {
  if (HIVE_FOR_SANDBOX)
    hive_require_permit(number);
  long result;
  do
    result = host___hive_call_kernel(
        hive_current_owner(),
        __atomic_load_n(&host___hive_resets, __ATOMIC_SEQ_CST), is_cancellable,
        number, a, b, c, d, e, f);
  while (result == HIVE_ASK_AGAIN);
  return result;
}

long hive_kernel_public_call(long number, const long a[6],
                             bool is_cancellable) {
  return ask_host(is_cancellable, number, a[0], a[1], a[2], a[3], a[4], a[5]);
}

/* Apart, so that the calls which copy nothing need no data frame. */
__attribute__((noinline)) static long copied(long number, long a, long b,
                                             long c, long d, long e, long f,
                                             bool is_cancellable) {
  return hive_kernel_copied_call(number, (long[]){a, b, c, d, e, f},
                                 is_cancellable);
}

#define RENEWED(word) renewed(word, repeats)

static long call(bool is_cancellable, long number, long a, long b, long c,
                 long d, long e, long f) {
  if (hive_must_copy())
    return copied(number, a, b, c, d, e, f, is_cancellable);
  long result;
  HIVE_WITH_ONE_TAG(result == -EFAULT) {
    result = ask_host(is_cancellable, number, RENEWED(a), RENEWED(b),
                      RENEWED(c), RENEWED(d), RENEWED(e), RENEWED(f));
  }
  return result;
}

long hive_kernel_call(long number, long a, long b, long c, long d, long e,
                      long f) {
  return call(false, number, a, b, c, d, e, f);
}

long hive_kernel_wait(long number, long a, long b, long c, long d, long e,
                      long f) {
  return call(true, number, a, b, c, d, e, f);
}
#else
#include "runtime/core/cancel.h"

#include <hive.h>
#include <sys/single_threaded.h>

HIVE_IMPORT(__libc_single_threaded);
HIVE_IMPORT(__hive_has_cancelled);
HIVE_IMPORT(__hive_waiters);
HIVE_IMPORT(pthread_setcanceltype);

static void *with_rights(const void *pointer) { return (void *)pointer; }

long hive_kernel_call(long number, long a, long b, long c, long d, long e,
                      long f) {
  if (HIVE_FOR_SANDBOX)
    hive_require_permit(number);
  register long r10 __asm__("r10") = d, r8 __asm__("r8") = e,
                    r9 __asm__("r9") = f;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
}

/* Returns the type before. */
HIVE_HOST static int swap_cancel_type(int type) {
  host_pthread_setcanceltype(type, &type);
  return type;
}

/* As in glibc, cancellation is asynchronous for the length of the call. */
long hive_kernel_wait(long number, long a, long b, long c, long d, long e,
                      long f) {
  if (host___libc_single_threaded)
    return hive_kernel_call(number, a, b, c, d, e, f);

  /* A sandbox cannot write the mark. */
  if (!HIVE_FOR_SANDBOX) {
    bool *is_waiting =
        &host___hive_waiters[hive_current_thread_number()].is_waiting;
    __atomic_store_n(is_waiting, true, __ATOMIC_SEQ_CST);
    if (!__atomic_load_n(&host___hive_has_cancelled, __ATOMIC_SEQ_CST)) {
      long result = hive_kernel_call(number, a, b, c, d, e, f);
      __atomic_store_n(is_waiting, false, __ATOMIC_RELAXED);
      return result;
    }
    __atomic_store_n(is_waiting, false, __ATOMIC_RELAXED);
  }

  int type = swap_cancel_type(PTHREAD_CANCEL_ASYNCHRONOUS);
  long result = hive_kernel_call(number, a, b, c, d, e, f);
  swap_cancel_type(type);
  return result;
}
#endif

void *hive_kernel_buffer(const void *buffer, size_t size) {
  if (!buffer || hive_must_copy() ||
      !hive_overlaps_private(buffer, size ? size : 1))
    return (void *)buffer;

  /* The kernel would only say EFAULT, or not check at all. */
  __hive_check_range(buffer, size);
  return with_rights(buffer);
}

long hive_kernel_result(long result) {
  if (result >= 0 || result < -HIVE_LARGEST_ERROR)
    return result;
  errno = (int)-result;
  return -1;
}
