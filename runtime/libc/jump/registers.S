// The registers of a jmp_buf, laid out as in musl, and moved with the masks
// that docs/masks.md asks for.

#include "format/hive_format.h"

#define PRIVATE(name) name.hive.__template

// Points `base` at the domain's view of x0.
#if HIVE_MASKS == HIVE_MASKS_BFXIL
base	.req	x18
.macro mask_x0
	bfxil	x18, x0, #0, #56
.endm
#else
base	.req	x15
.macro mask_x0
	and	x14, x0, #0x7fffffffffffff
	orr	x15, x18, x14
.endm
#endif

.macro function name
	.globl	\name
	.type	\name, @function
\name:
.endm

.macro transfer pair
	\pair	x19, x20, [base]
	\pair	x21, x22, [base, #16]
	\pair	x23, x24, [base, #32]
	\pair	x25, x26, [base, #48]
	\pair	x27, x28, [base, #64]
	\pair	d8, d9, [base, #112]
	\pair	d10, d11, [base, #128]
	\pair	d12, d13, [base, #144]
	\pair	d14, d15, [base, #160]
.endm

	.section .text.hive.__template.setjmp, "ax", @progbits
	.p2align 2
function PRIVATE(setjmp)
function PRIVATE(_setjmp)
	.cfi_startproc
	mov	w1, #0
function PRIVATE(sigsetjmp)
	mask_x0
	transfer stp
	stp	x29, x30, [base, #80]
	mov	x2, sp
	str	x2, [base, #104]
	b	PRIVATE(hive_finish_setjmp)
	.cfi_endproc
	.size	PRIVATE(setjmp), . - PRIVATE(setjmp)
	.size	PRIVATE(_setjmp), . - PRIVATE(_setjmp)
	.size	PRIVATE(sigsetjmp), . - PRIVATE(sigsetjmp)

// A domain cannot load sp, so it pops the control stack until it is there.
function PRIVATE(hive_finish_longjmp)
	.cfi_startproc
	.cfi_undefined x30
	mask_x0
	transfer ldp
	ldp	x29, x3, [base, #80]
	ldr	x2, [base, #104]
	b	2f
1:	ldr	x0, [sp], #16
2:	cmp	sp, x2
	b.lo	1b
	mov	w0, w1
	bfxil	x30, x3, #0, #HIVE_WINDOW_BITS
	ret
	.cfi_endproc
	.size	PRIVATE(hive_finish_longjmp), . - PRIVATE(hive_finish_longjmp)

	.section .note.GNU-stack, "", @progbits
