#include "asm.inc"

// long __syscall_cp_asm(volatile int *cancelled, long number, six arguments)
//
// A system call that is a cancellation point. musl's handler sends a thread
// that it finds in [__cp_begin, __cp_end) to __cp_cancel, so that range must
// hold both the test of the flag and the svc, and nothing after it.
.globl __cp_begin, __cp_end, __cp_cancel
.hidden __cp_begin, __cp_end, __cp_cancel, __cancel, __syscall_cp_asm
function __syscall_cp_asm
  mask_to_x15 x0
  mov x8, x1
  mov x0, x2
  mov x1, x3
  mov x2, x4
  mov x3, x5
  mov x4, x6
  mov x5, x7
__cp_begin:
  ldr w9, [x15]
  cbnz w9, __cp_cancel
  svc #0
__cp_end:
  ret
__cp_cancel:
  b __cancel
end_function __syscall_cp_asm
