/* Sends each call to the version for this processor. Direct branches do it, so
 * there is no pointer to code that an overrun could change. */
#include "runtime/libc/string/x86_64/routines.h"

#include <cpuid.h>

struct hive_cpu hive_cpu;

/* The registers that the kernel must have enabled, as bits of XCR0. */
enum { AVX_STATE = 0x06, BIT_ERMS = 1 << 9 };

struct leaf {
  unsigned eax, ebx, ecx, edx;
};

static struct leaf cpuid(unsigned number) {
  struct leaf leaf;
  __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
  return leaf;
}

static bool has(unsigned word, unsigned bits) { return (word & bits) == bits; }

static uint8_t widest_vector(struct leaf basic, struct leaf extended) {
  if (!has(basic.ecx, bit_OSXSAVE | bit_AVX))
    return 16;
  unsigned enabled;
  __asm__ volatile("xgetbv" : "=a"(enabled) : "c"(0) : "edx");
  return has(enabled, AVX_STATE) &&
                 has(extended.ebx, bit_AVX2 | bit_BMI | bit_BMI2) &&
                 has(cpuid(0x80000001).ecx, bit_LZCNT)
             ? 32
             : 16;
}

/* Threads that race here store the same values. */
__attribute__((cold, noinline)) static void examine_cpu(void) {
  struct leaf vendor = cpuid(0);
  struct leaf extended = vendor.eax >= 7 ? cpuid(7) : (struct leaf){0};
  __atomic_store_n(&hive_cpu.fast_rep, has(extended.ebx, BIT_ERMS),
                   __ATOMIC_RELAXED);
  __atomic_store_n(&hive_cpu.width, widest_vector(cpuid(1), extended),
                   __ATOMIC_RELAXED);
}

static uint8_t width(void) {
  return __atomic_load_n(&hive_cpu.width, __ATOMIC_RELAXED);
}

#define ROUTINE(type, name, parameters, arguments)                             \
  type name parameters;                                                        \
  __attribute__((cold, noinline)) static type first_##name parameters {        \
    examine_cpu();                                                             \
    return name arguments;                                                     \
  }                                                                            \
  __attribute__((noinline, aligned(32))) type name parameters {                \
    if (__builtin_expect(width() == 32, 1))                                    \
      return hive_##name##_avx2 arguments;                                     \
    return width() ? hive_##name##_sse2 arguments : first_##name arguments;    \
  }
#include "runtime/libc/string/x86_64/routines.def"

#define ALIAS(name, original)                                                  \
  __typeof__(original)(name) __attribute__((alias(#original)))

/* Only long copies pay for allowing an overlap, and they pay one comparison. */
ALIAS(memcpy, memmove);
ALIAS(bcmp, memcmp);

/* The names under which the rest of musl calls these. */
ALIAS(__memrchr, memrchr);
ALIAS(__stpcpy, stpcpy);
ALIAS(__stpncpy, stpncpy);
ALIAS(__strchrnul, strchrnul);

/* A domain's only locale is C. */
struct __locale_struct;

int strcasecmp_l(const char *a, const char *b, struct __locale_struct *locale) {
  return strcasecmp(a, b);
}

int strncasecmp_l(const char *a, const char *b, size_t n,
                  struct __locale_struct *locale) {
  return strncasecmp(a, b, n);
}
