/* Unaligned accesses for the memory routines. */
#ifndef HIVE_VECTOR_H
#define HIVE_VECTOR_H

#include <hive.h>
#include <stddef.h>
#include <stdint.h>

#define LOOSE __attribute__((aligned(1), may_alias))

typedef uint8_t bytes16 __attribute__((vector_size(16))) LOOSE;
typedef uint8_t bytes32 __attribute__((vector_size(32))) LOOSE;
typedef uint64_t bytes8 LOOSE;
typedef uint32_t bytes4 LOOSE;

/* A loop whose buffers are checked once, where each access would need a guard.
 * The gates need AVX too. */
#ifdef __x86_64__
#define BULK                                                                   \
  HIVE_TRUSTED_LEAF PRI_FUN(__template) __attribute__((target("avx"))) static
#else
#define BULK static inline
#endif

/* The `type` at `pointer`. Each new base costs a mask, so the routines prefer
 * constant offsets from few bases. */
#define AT(type, pointer) (*(type *)(pointer))

/* Four bits for each lane of a comparison's result, lowest lane first. */
static inline uint64_t lane_nibbles(bytes16 lanes) {
  typedef uint16_t pairs __attribute__((vector_size(16)));
  typedef uint8_t nibbles __attribute__((vector_size(8)));
  return (uint64_t)__builtin_convertvector((pairs)lanes >> 4, nibbles);
}

#endif
