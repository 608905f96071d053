// Macros for assembly that obeys the rules for a masked host in docs/masks.md.

// Leaves in x15 the address in \pointer, with the host's tag.
.macro mask_to_x15 pointer
  and x14, \pointer, #0x7fffffffffffff
  orr x15, x18, x14
.endm

.macro function name
  .section .text.\name, "ax", %progbits
  .p2align 2
  .globl \name
  .type \name, %function
\name:
  .cfi_startproc
.endm

.macro end_function name
  .cfi_endproc
  .size \name, . - \name
.endm

.macro alias name, target
  .globl \name
  .set \name, \target
.endm
