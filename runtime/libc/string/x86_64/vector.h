/* Vectors of WIDTH bytes.
 *
 * Keys protect whole pages. So a routine may read past its operand, but only
 * within a page that holds a byte it had to read.
 */
#ifndef HIVE_X86_64_VECTOR_H
#define HIVE_X86_64_VECTOR_H

#include "runtime/libc/string/x86_64/routines.h"

#define TARGET target(FEATURES), min_vector_width(8 * WIDTH)
#define HELPER __attribute__((TARGET, always_inline)) static inline
#define OUTLINED __attribute__((TARGET, noinline, aligned(64))) static
#define EXPORTED __attribute__((TARGET, noinline, aligned(64)))

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Loops take a block of four vectors at a time. */
#define BLOCK (4 * (size_t)WIDTH)
#define PAGE ((size_t)4096)

#define LOOSE __attribute__((aligned(1), may_alias))
typedef uint32_t bytes4 LOOSE;
typedef uint64_t bytes8 LOOSE;
typedef uint8_t bytes16 __attribute__((vector_size(16))) LOOSE;
typedef uint8_t bytes32 __attribute__((vector_size(32))) LOOSE;
typedef uint8_t vector __attribute__((vector_size(WIDTH))) LOOSE;

/* The `type` at `pointer`. */
#define AT(type, pointer) (*(type *)(pointer))

/* The vector that is `index` vectors after `pointer`. */
HELPER vector load(const char *pointer, ptrdiff_t index) {
  return AT(const vector, pointer + index * WIDTH);
}

HELPER void store(char *pointer, ptrdiff_t index, vector value) {
  AT(vector, pointer + index * WIDTH) = value;
}

HELPER vector splat(int byte) { return (vector){0} + (uint8_t)byte; }

HELPER vector least(vector a, vector b) {
  return __builtin_elementwise_min(a, b);
}

/* A bit for each lane of a comparison's result, lowest lane first. */
HELPER uint64_t lanes(vector compared) {
  typedef bool bits __attribute__((ext_vector_type(WIDTH)));
  return __builtin_bit_cast(unsigned _BitInt(WIDTH),
                            __builtin_convertvector(compared, bits));
}

HELPER uint64_t zeros(vector bytes) { return lanes((vector)(bytes == 0)); }

HELPER size_t first(uint64_t found) { return __builtin_ctzl(found); }

HELPER size_t last(uint64_t found) { return 63 - __builtin_clzl(found); }

/* The offset of the first zero in a block that has one. */
HELPER size_t first_zero(vector a, vector b, vector c, vector d) {
  if (zeros(a))
    return first(zeros(a));
  if (zeros(b))
    return WIDTH + first(zeros(b));
  if (zeros(c))
    return 2 * (size_t)WIDTH + first(zeros(c));
  return 3 * (size_t)WIDTH + first(zeros(d));
}

HELPER bool has_zero(vector a, vector b, vector c, vector d) {
  return zeros(least(least(a, b), least(c, d)));
}

HELPER size_t left_in_page(const char *pointer) {
  return PAGE - (uintptr_t)pointer % PAGE;
}

/* Whether `size` bytes at `pointer` lie in one page. */
HELPER bool fits_page(const char *pointer, size_t size) {
  return (uintptr_t)pointer % PAGE <= PAGE - size;
}

/* Like __builtin_align_down, but the result may lie before the object. */
HELPER const char *round_down(const char *pointer, size_t alignment) {
  return (const char *)((uintptr_t)pointer & -alignment);
}

#endif
