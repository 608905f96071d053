// What hatch.c copies: a function of a system call's six arguments and then its
// number. It leaves no password behind.

	.section .rodata
	.globl	hive_hatch_code, hive_hatch_code_end
	.hidden	hive_hatch_code, hive_hatch_code_end
	.p2align 3
hive_hatch_code:
	mov	x8, x6
	svc	#0
	mov	x4, xzr
	mov	x5, xzr
	ret
	.p2align 3, 0
hive_hatch_code_end:

	.section .note.GNU-stack, "", @progbits
