/* Where a domain's setjmp puts the registers.
 *
 * A site is on the data stack, within an overflow's reach. So each lane has a
 * table of *saves*, which is as closed to pointers as its control stack. A save
 * ends with its site's address and its function's sp. The table is in the order
 * of the calls, and whatever ends a call drops that call's saves.
 */
#ifndef HIVE_SAVES_H
#define HIVE_SAVES_H

#ifdef __aarch64__
#define HIVE_SAVE_SIZE 176
#else
#define HIVE_SAVE_SIZE 128
#endif
#define HIVE_SAVES_SIZE (8192 * HIVE_SAVE_SIZE)

/* From a save's end. */
#define SAVE_SITE (-16)
#define SAVE_SP (-8)

/* On AArch64 only a gate can reach the table. It takes these requests, with the
 * site in x1, and changes only x0, x9 to x12, x16 and x17.
 *
 *   PUT      saves the registers, with x3 as the place to return to
 *   FIND     -> the site's sp
 *   RESTORE  returns w2 from the site's setjmp
 *   DROP     the saves of the caller's frame
 */
#define HIVE_SAVE_PUT 60
#define HIVE_SAVE_FIND 61
#define HIVE_SAVE_RESTORE 62
#define HIVE_SAVE_DROP 63

#ifndef __ASSEMBLER__
#include <stdint.h>

/* How many of the `used` bytes of `table` remain, without the frames below
 * `sp`. On x86-64 `used` is the domain's word. */
static inline uintptr_t hive_saves_above(uintptr_t table, uintptr_t used,
                                         uintptr_t sp) {
  if (used > HIVE_SAVES_SIZE || used % HIVE_SAVE_SIZE)
    return 0;
  while (used && *(const uintptr_t *)(table + used + SAVE_SP) < sp)
    used -= HIVE_SAVE_SIZE;
  return used;
}
#endif

#endif
