/* The loops that call libc. kernels.c is compiled once as host code, where they
 * are glibc_*, and once for a domain, where they are the entries private_*. */
#ifndef BENCH_KERNELS_H
#define BENCH_KERNELS_H

#include "timer.h"

/* A mixture of sizes is a sequence too long for a branch predictor to learn,
 * and for one turn. Each repeat takes the next `count` of its items. */
enum { SEQUENCE = 65536 };

struct string_job {
  size_t count;
  bool mixed;
  struct operands {
    char *to;
    const char *s, *t;
    size_t n;
  } operands[SEQUENCE];
};

#define ROUTINE(name, call) kernel glibc_##name, private_##name;
#include "strings.def"

enum { HEAP_SLOTS = 512 };

struct heap_job {
  size_t count, slots;
  struct step {
    unsigned slot, size;
  } steps[SEQUENCE];
};

/* Each step allocates a block and writes its first byte.
 *
 *   replace  first frees the block in the step's slot
 *   batches  fills the slots in order, then frees them all
 *   swaps    trades the full slots with another thread before freeing them
 *
 * wiping_* is glibc_*, but zeroes a block before freeing it, as a domain does.
 */
kernel glibc_replace, wiping_replace, private_replace;
kernel glibc_batches, wiping_batches, private_batches;
kernel glibc_swaps, wiping_swaps, private_swaps;

#endif
