/* Lets the runtime see each longjmp. musl's siglongjmp calls that. */
#include "runtime/core/jump.h"
#include "runtime/host/host.h"
#include "runtime/host/interpose.h"

#include <setjmp.h>

#define JMP_BUF_SP 13

static _Noreturn void jump(jmp_buf buffer, int value) {
  if (hive_named_site(buffer))
    __hive_jump_into(hive_named_site(buffer), value);
  __hive_prepare_jump(buffer->__jb[JMP_BUF_SP]);
  HIVE_REAL(longjmp)(buffer, value);
  __builtin_unreachable();
}
HIVE_INTERPOSE(longjmp, jump);
HIVE_INTERPOSE(_longjmp, jump);
