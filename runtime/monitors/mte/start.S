// The first instructions of every domain's window. A gate jumps here with the
// door's thunk in x30, so the thunk returns to an address inside the window.

	.section .text.hive.__template.0start, "ax", @progbits
	.globl	__hive_start.hive.__template
	.type	__hive_start.hive.__template, @function
	.p2align 2
__hive_start.hive.__template:
	.cfi_startproc
	.cfi_undefined x30
	blr	x30
	b	__hive_leave
	.cfi_endproc
	.size	__hive_start.hive.__template, . - __hive_start.hive.__template

	.section .note.GNU-stack, "", @progbits
