// setjmp, sigsetjmp and longjmp, with the jmp_buf layout of the plain library.

#include "asm.inc"

#define JB_SP 104
#define JB_FLOATS 112
// A sigjmp_buf continues with a flag word and a signal set. Linux uses only the
// first word of the set, which leaves these two free.
#define JB_CALLER 176
#define JB_CALLER_X19 192

// Applies \op, stp or ldp, to the callee-saved registers and the buffer at x15.
.macro callee_saved op
  \op x19, x20, [x15]
  \op x21, x22, [x15, #16]
  \op x23, x24, [x15, #32]
  \op x25, x26, [x15, #48]
  \op x27, x28, [x15, #64]
  \op x29, x30, [x15, #80]
  \op d8, d9, [x15, #JB_FLOATS]
  \op d10, d11, [x15, #JB_FLOATS + 16]
  \op d12, d13, [x15, #JB_FLOATS + 32]
  \op d14, d15, [x15, #JB_FLOATS + 48]
.endm

function setjmp
  mask_to_x15 x0
  callee_saved stp
  mov x9, sp
  str x9, [x15, #JB_SP]
  mov w0, #0
  ret
end_function setjmp
alias _setjmp, setjmp
alias __setjmp, setjmp

function longjmp
  mask_to_x15 x0
  ldr x9, [x15, #JB_SP]
  callee_saved ldp
  // Last, because a signal may then overwrite a buffer that lies below sp.
  mov sp, x9
  cmp w1, #0
  cinc w0, w1, eq
  ret
end_function longjmp
alias _longjmp, longjmp

// To keep the signal mask, both returns of setjmp pass through
// __sigsetjmp_tail(buffer, value), which saves or restores it. There is no
// frame to come back to, so the buffer holds what the call would clobber.
function sigsetjmp
  cbnz w1, 1f
  b setjmp
1:
  mask_to_x15 x0
  str x30, [x15, #JB_CALLER]
  str x19, [x15, #JB_CALLER_X19]
  mov x19, x0
  .cfi_undefined x30
  bl setjmp

  mov w1, w0
  mov x0, x19
  mask_to_x15 x0
  ldr x19, [x15, #JB_CALLER_X19]
  ldr x30, [x15, #JB_CALLER]
  .cfi_restore x30
  .hidden __sigsetjmp_tail
  b __sigsetjmp_tail
end_function sigsetjmp
alias __sigsetjmp, sigsetjmp
