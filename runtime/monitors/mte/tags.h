/* The instructions for tags. gates.S has one more, for data stacks. */
#ifndef HIVE_TAGS_H
#define HIVE_TAGS_H

#include <stddef.h>
#include <stdint.h>

/* Both give memory the tag of `pointer`. `size` is a multiple of 32. */

#define HIVE_TAG_LOOPS(store)                                                  \
  uintptr_t end = pointer + size;                                              \
  for (uintptr_t lines_end = pointer + (size & -256); pointer != lines_end;)   \
    __asm__ volatile(".irp at, 32, 64, 96, 128, 160, 192, 224\n" store         \
                     " %0, [%0, #\\at]\n"                                      \
                     ".endr\n" store " %0, [%0], #256"                         \
                     : "+r"(pointer)                                           \
                     :                                                         \
                     : "memory");                                              \
  while (pointer != end)                                                       \
  __asm__ volatile(store " %0, [%0], #32" : "+r"(pointer) : : "memory")

static inline void hive_set_tags(uintptr_t pointer, size_t size) {
  HIVE_TAG_LOOPS("st2g");
}

static inline void hive_set_tags_and_zero(uintptr_t pointer, size_t size) {
  HIVE_TAG_LOOPS("stz2g");
}

/* `pointer`, with the tag that its memory has. */
static inline uintptr_t hive_with_memory_tag(uintptr_t pointer) {
  __asm__ volatile("ldg %0, [%0]" : "+r"(pointer) : : "memory");
  return pointer;
}

#endif
