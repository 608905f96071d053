// What hatch.c copies: a function of a system call's six arguments and then its
// number. It leaves no password behind.

	.section .rodata
	.globl	hive_hatch_code, hive_hatch_code_end
	.hidden	hive_hatch_code, hive_hatch_code_end
	.p2align 3
hive_hatch_code:
	mov	8(%rsp), %rax
	mov	%rcx, %r10
	syscall
	xor	%r8d, %r8d
	xor	%r9d, %r9d
	ret
	.p2align 3, 0xcc
hive_hatch_code_end:

	.section .note.GNU-stack, "", @progbits
