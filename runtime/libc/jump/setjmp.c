/* Jumps within one call of an entry, or out to the host. registers.S has the
 * rest. */
#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"

#include <setjmp.h>
#include <signal.h>

HIVE_IMPORT(longjmp);

enum { SAVED_SP = 13 };

_Noreturn void hive_finish_longjmp(jmp_buf buffer, int value);

int hive_finish_setjmp(jmp_buf buffer, int save_mask) {
  buffer->__fl = save_mask;
  if (save_mask)
    sigprocmask(SIG_SETMASK, NULL, (sigset_t *)buffer->__ss);
  return 0;
}

void longjmp(jmp_buf buffer, int value) {
  /* The host makes its own jumps, and the gates notice which calls they end. */
  uintptr_t target = buffer->__jb[SAVED_SP];
  if (!hive_is_private((void *)target) && !hive_is_private(buffer)) {
    host_longjmp(buffer, value);
    hive_trap(HIVE_TRAP_BAD_JUMP, buffer);
  }

  /* They would not notice a jump to an outer call of a domain. */
  uintptr_t now;
  __asm__ volatile("mov %0, sp" : "=r"(now));
  uintptr_t entry =
      __hive_request(HIVE_REQUEST_ENTRY_STACK, hive_current_lane(), 0);
  if (target < now || target > entry)
    hive_trap(HIVE_TRAP_BAD_JUMP, buffer);
  if (buffer->__fl)
    sigprocmask(SIG_SETMASK, (sigset_t *)buffer->__ss, NULL);
  hive_finish_longjmp(buffer, value ? value : 1);
}

void _longjmp(jmp_buf buffer, int value) { longjmp(buffer, value); }

void siglongjmp(sigjmp_buf buffer, int value) { longjmp(buffer, value); }
