	.text
	.globl	bias
	.type	bias, %function
bias:
#ifdef __aarch64__
	mov	w0, #8
#else
	mov	$8, %eax
#endif
	ret
	.size	bias, . - bias
	.section .note.GNU-stack, "", %progbits
