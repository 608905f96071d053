/* mem* and str* for x86-64, in a version for each width of vector.
 *
 * A domain cannot borrow glibc's. The program can interpose them, and some take
 * their thresholds from memory that the host can write.
 */
#ifndef HIVE_ROUTINES_H
#define HIVE_ROUTINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What the processor offers. Each domain asks it, and keeps the answer in
 * private memory. */
extern struct hive_cpu {
  uint8_t width; /* The bytes in a vector, or 0 before the first call. */
  bool fast_rep; /* Whether `rep movsb` beats a loop on long operands. */
} hive_cpu __attribute__((visibility("hidden")));

#define ROUTINE(type, name, parameters, arguments)                             \
  type hive_##name##_sse2 parameters;                                          \
  type hive_##name##_avx2 parameters;
#include "runtime/libc/string/x86_64/routines.def"

#endif
