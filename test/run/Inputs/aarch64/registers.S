// Host functions that leave the mark of registers.h wherever they may.

.macro mark_vector n
	dup	v\n\().2d, x0
.endm

.macro mark_scratch
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
	mov	x\n, #0x5ec0
	.endr
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
	mark_vector \n
	.endr
.endm

	.text
	.globl	return_with_marks
return_with_marks:
	mark_scratch
	ret

// Also marks a callee-saved register of each kind.
	.globl	call_with_marks
call_with_marks:
	stp	x19, x30, [sp, #-32]!
	str	d8, [sp, #16]
	mov	x17, x0
	mark_scratch
	mov	x19, x0
	dup	v8.2d, x0
	blr	x17
	ldr	d8, [sp, #16]
	ldp	x19, x30, [sp], #32
	ret

	.section .note.GNU-stack, "", @progbits
