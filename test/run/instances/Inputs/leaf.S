#ifndef HIVE_DISABLE
	.section .text.hive.client.copy_bytes, "ax", @progbits
#endif
	.globl	copy_bytes
	.type	copy_bytes, @function
copy_bytes:
	mov	%rdx, %rcx
	rep movsb
	ret
	.size	copy_bytes, . - copy_bytes

	.section .note.GNU-stack, "", @progbits
