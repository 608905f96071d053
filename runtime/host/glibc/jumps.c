/* Lets the runtime see each longjmp. */
#include "jmp_buf.h"
#include "runtime/core/jump.h"
#include "runtime/host/host.h"
#include "runtime/host/interpose.h"

#include <setjmp.h>

void __longjmp_chk(jmp_buf buffer, int value);

typedef void jump_function(jmp_buf buffer, int value);

/* In glibc longjmp, _longjmp and siglongjmp are one function. */
static jump_function *real_jump(bool checked) {
  return checked ? HIVE_REAL(__longjmp_chk) : HIVE_REAL(siglongjmp);
}

__attribute__((constructor(101))) static void find_real_jumps(void) {
  real_jump(false);
  real_jump(true);
}

/* Returns only if the target is the host's. */
static void prepare(jmp_buf buffer, int value) {
  if (hive_named_site(buffer))
    __hive_jump_into(hive_named_site(buffer), value);
  __hive_leave_handlers(hive_unscramble(buffer->__jmpbuf[JMP_BUF_SP]));
}

static void jump(jmp_buf buffer, int value) {
  prepare(buffer, value);
  real_jump(false)(buffer, value);
}
HIVE_INTERPOSE(longjmp, jump);
HIVE_INTERPOSE(_longjmp, jump);
HIVE_INTERPOSE(siglongjmp, jump);

/* The check asks the kernel about a signal stack that only the runtime knows.
 */
static void jump_checked(jmp_buf buffer, int value) {
  prepare(buffer, value);
  bool can_check = !hive_on_signal_stack((uintptr_t)__builtin_frame_address(0));
  real_jump(can_check)(buffer, value);
}
HIVE_INTERPOSE(__longjmp_chk, jump_checked);
