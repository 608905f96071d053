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

/* Keeps a loop from straddling two cache lines. */
#define HOT_LOOP __attribute__((code_align(64)))

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Loops take a block of four vectors at a time. Before its loop a search looks
 * at one vector and two pairs, so that a short string needs few branches. */
#define PAIR (2 * (size_t)WIDTH)
#define NEAR (WIDTH + BLOCK)
#define BLOCK (4 * (size_t)WIDTH)
#define PAGE ((size_t)4096)

#define LOOSE __attribute__((aligned(1), may_alias))
typedef uint32_t bytes4 LOOSE;
typedef uint64_t bytes8 LOOSE;
typedef uint8_t bytes16 __attribute__((vector_size(16))) LOOSE;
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

/* Keeps the compiler from rewriting the arithmetic around `value`. */
HELPER vector opaque(vector value) {
  __asm__ volatile("" : "+x"(value));
  return value;
}

/* The same for an integer or a pointer. */
#define FORGET(variable) __asm__("" : "+r"(variable))

/* A bit for each lane of a comparison's result, lowest lane first. */
HELPER uint32_t lanes(vector compared) {
  typedef int8_t signs __attribute__((vector_size(WIDTH)));
  typedef bool bits __attribute__((ext_vector_type(WIDTH)));
  return __builtin_bit_cast(unsigned _BitInt(WIDTH),
                            __builtin_convertvector((signs)compared < 0, bits));
}

#define ALL_LANES ((uint32_t)((1UL << WIDTH) - 1))

HELPER uint32_t matches(vector a, vector b) { return lanes((vector)(a == b)); }

HELPER uint32_t zeros(vector bytes) { return matches(bytes, splat(0)); }

/* The bits for a pair of vectors. */
HELPER uint64_t join(uint32_t low, uint32_t high) {
  return low | (uint64_t)high << WIDTH;
}

HELPER size_t first(uint64_t found) { return __builtin_ctzl(found); }

/* The compiler would rather use bsr, which is slow on AMD's processors. */
HELPER size_t last(uint64_t found) {
  size_t above = __builtin_clzl(found);
  FORGET(above);
  return 63 - above;
}

struct block {
  vector a, b, c, d;
};

HELPER struct block load_block(const char *from) {
  return (struct block){load(from, 0), load(from, 1), load(from, 2),
                        load(from, 3)};
}

HELPER void store_block(char *to, struct block block) {
  store(to, 0, block.a);
  store(to, 1, block.b);
  store(to, 2, block.c);
  store(to, 3, block.d);
}

HELPER bool has_zero(struct block block) {
  return zeros(least(least(block.a, block.b), least(block.c, block.d)));
}

HELPER bool has_byte(struct block block, vector wanted) {
  return lanes((vector)((block.a == wanted) | (block.b == wanted) |
                        (block.c == wanted) | (block.d == wanted)));
}

/* The block has one. */
HELPER size_t first_zero(struct block block) {
  uint64_t found = join(zeros(block.a), zeros(block.b));
  if (found)
    return first(found);
  return PAIR + first(join(zeros(opaque(block.c)), zeros(block.d)));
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
