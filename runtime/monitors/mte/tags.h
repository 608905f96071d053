/* The instructions for tags. gates.S has one more, for data stacks. */
#ifndef HIVE_TAGS_H
#define HIVE_TAGS_H

#include <stddef.h>
#include <stdint.h>

/* Both give memory the tag of `pointer`. `size` is a multiple of 32. */

static inline void hive_set_tags(uintptr_t pointer, size_t size) {
  for (uintptr_t end = pointer + size; pointer != end;)
    __asm__ volatile("st2g %0, [%0], #32" : "+r"(pointer) : : "memory");
}

static inline void hive_set_tags_and_zero(uintptr_t pointer, size_t size) {
  for (uintptr_t end = pointer + size; pointer != end;)
    __asm__ volatile("stz2g %0, [%0], #32" : "+r"(pointer) : : "memory");
}

/* `pointer`, with the tag that its memory has. */
static inline uintptr_t hive_with_memory_tag(uintptr_t pointer) {
  __asm__ volatile("ldg %0, [%0]" : "+r"(pointer) : : "memory");
  return pointer;
}

#endif
