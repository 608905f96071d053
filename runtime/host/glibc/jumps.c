/* Lets the runtime see each longjmp. */
#include "jmp_buf.h"
#include "runtime/core/jump.h"
#include "runtime/host/host.h"
#include "runtime/host/interpose.h"

#include <setjmp.h>

void __longjmp_chk(jmp_buf buffer, int value);

typedef void jump_function(jmp_buf buffer, int value);

/* In glibc longjmp, _longjmp and siglongjmp are one function. */
static jump_function *_Atomic real_jump, *_Atomic real_checked_jump;

__attribute__((constructor(101))) static void find_real_jumps(void) {
  real_checked_jump = HIVE_REAL(__longjmp_chk);
  real_jump = HIVE_REAL(siglongjmp);
}

__attribute__((noinline)) static void jump_slowly(jmp_buf buffer, int value,
                                                  bool checked) {
  if (hive_named_site(buffer))
    __hive_jump_into(hive_named_site(buffer), value);
  find_real_jumps();
  /* The check asks the kernel about a signal stack that only the runtime knows.
   */
  checked &= !hive_on_signal_stack((uintptr_t)__builtin_frame_address(0));
  __hive_prepare_jump(hive_unscramble(buffer->__jmpbuf[JMP_BUF_SP]));
  (checked ? real_checked_jump : real_jump)(buffer, value);
}

static inline void jump_through(jump_function *real, jmp_buf buffer, int value,
                                bool checked) {
  if (real && !(__hive_thread_number | __hive_innermost_handler) &&
      !hive_named_site(buffer))
    real(buffer, value);
  else
    jump_slowly(buffer, value, checked);
}

static void jump(jmp_buf buffer, int value) {
  jump_through(real_jump, buffer, value, false);
}
HIVE_INTERPOSE(longjmp, jump);
HIVE_INTERPOSE(_longjmp, jump);
HIVE_INTERPOSE(siglongjmp, jump);

static void jump_checked(jmp_buf buffer, int value) {
  jump_through(real_checked_jump, buffer, value, true);
}
HIVE_INTERPOSE(__longjmp_chk, jump_checked);
