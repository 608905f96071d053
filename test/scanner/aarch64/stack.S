// sp cannot cross a guard, and a borrow ends with its run.
// RUN: %vectors && %rejected

	domain pivot
	mov sp, x0
// CHECK: 'mov sp, x0': sp may only change by an immediate
	mov wsp, w0
// CHECK: 'mov wsp, w0': sp may only change by an immediate
	sub sp, sp, x0
// CHECK: 'sub sp, sp, x0': sp may only change by an immediate
	add sp, x29, #16
// CHECK: 'add sp, x29, #16': sp may only change by an immediate
	and sp, x0, #0xfffffffffffffff0
// CHECK: 'and sp, x0, #0xfffffffffffffff0': sp may only change by an immediate

	domain drift
	sub sp, sp, #16
// CHECK: 'sub sp, sp, #16': no access through sp follows
	b drift
	add sp, sp, #32
// CHECK: 'add sp, sp, #32': no access through sp follows
	cbz x0, drift
// Neither a prefetch nor a store-exclusive is sure to fault.
	sub sp, sp, #48
// CHECK: 'sub sp, sp, #48': no access through sp follows
	prfm pldl1keep, [sp]
	stxr w0, x1, [sp]
	ret
	sub sp, sp, #256, lsl #12
	add sp, sp, #64
// CHECK: 'add sp, sp, #64': sp moves more than 1 MiB
	ldr xzr, [sp]

	domain borrow
	add x15, sp, #16
// CHECK: 'add x15, sp, #16': the borrowed register is not tagged again
	mov x13, x18
	bl gate
	add x15, sp, #257, lsl #12
// CHECK: 'add x15, sp, #257, lsl #12': borrows an address more than 1 MiB above sp
	sub x15, sp, #16
// CHECK: 'sub x15, sp, #16': writes an address register with a value that is not tagged
	add x13, sp, #32
	add x13, x13, #8
	add x13, x13, #16
// CHECK: 'add x13, x13, #16': writes an address register with a value that is not tagged
	bfxil x13, x0, #0, #55
// CHECK: 'bfxil x13, x0, #0, #55': a borrowed register has no tag to keep
	ldr x0, [x13, w1, uxtw]
// CHECK: 'ldr x0, [x13, w1, uxtw]': a borrowed register takes only an immediate offset
	mov x13, x18
	add x15, sp, #32
	add x15, x15, #1, lsl #12
// CHECK: 'add x15, x15, #1, lsl #12': writes an address register with a value that is not tagged
	mov x15, x18

// The end of the code ends a run too.
	sub sp, sp, #80
// CHECK: 'sub sp, sp, #80': no access through sp follows
