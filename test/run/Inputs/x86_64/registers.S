// Host functions that leave the mark of registers.h wherever they may.

.macro mark_scratch
	.irp r, rax, rcx, rdx, rsi, rdi, r8, r9, r10
	mov	$0x5ec0, %\r
	.endr
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	vmovq	%rax, %xmm\n
	vinsertf128 $1, %xmm\n, %ymm\n, %ymm\n
	.endr
.endm

	.text
	.globl	return_with_marks
return_with_marks:
	mark_scratch
	ret

// Also marks the callee-saved registers.
	.globl	call_with_marks
call_with_marks:
	mov	%rdi, %r11
	mark_scratch
	.irp r, rbx, r12, r13, r14, r15
	push	%\r
	mov	%rax, %\r
	.endr
	call	*%r11
	.irp r, r15, r14, r13, r12, rbx
	pop	%\r
	.endr
	ret

	.section .note.GNU-stack, "", @progbits
