// The first instructions of every domain's window. A gate jumps here with the
// door's thunk in x30, so the thunk returns to an address inside the window.

	.section .text.hive.__template.0start, "ax", @progbits
	.globl	__hive_start.hive.__template
	.type	__hive_start.hive.__template, @function
	.p2align 2
__hive_start.hive.__template:
	.cfi_startproc
	// The gate's frame is on the caller's stack, and x29 points into it. gdb
	// takes a change of stack for corruption unless it is marked as a signal's.
	.cfi_signal_frame
	.cfi_def_cfa x29, 16
	.irp	n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
	.cfi_offset x\n, (\n - 31) * 8
	.endr
	blr	x30
	b	__hive_leave
	.cfi_endproc
	.size	__hive_start.hive.__template, . - __hive_start.hive.__template

	.section .note.GNU-stack, "", @progbits
