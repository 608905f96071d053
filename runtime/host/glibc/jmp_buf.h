/* glibc scrambles a jmp_buf's sp and pc with a word of the thread's control
 * block. */
#ifndef HIVE_GLIBC_JMP_BUF_H
#define HIVE_GLIBC_JMP_BUF_H

#include <stdint.h>

enum { JMP_BUF_SP = 6, SCRAMBLE_ROTATION = 17 };

static inline uintptr_t hive_pointer_guard(void) {
  uintptr_t guard;
  __asm__("mov %%fs:0x30, %0" : "=r"(guard));
  return guard;
}

static inline long hive_scramble(uintptr_t address) {
  return (long)__builtin_rotateleft64(address ^ hive_pointer_guard(),
                                      SCRAMBLE_ROTATION);
}

static inline uintptr_t hive_unscramble(long word) {
  return __builtin_rotateright64(word, SCRAMBLE_ROTATION) ^
         hive_pointer_guard();
}

#endif
