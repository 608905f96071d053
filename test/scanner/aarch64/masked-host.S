// A masked host keeps its control flow, sp and system calls.
// RUN: %vectors -DFLAGS=HIVE_IMAGE_MASKED_HOST && %rejected
// RUN: %vectors && hive-scan %t

	host accepted
	and x14, x0, #0x7fffffffffffff
	ldr x0, [x18, x14]
	ldp x29, x30, [sp], #16
	mov sp, x29
	sub sp, sp, #16
	blr x0
	svc #0
	msr tpidr_el0, x0
	paciasp

	host refused
	ldr x0, [x1]
// CHECK: 'ldr x0, [x1]': the address is not masked
	mov x18, x0
// CHECK: 'mov x18, x0': writes x18, which holds the tag
	mov x14, x0
// CHECK: 'mov x14, x0': writes x14 with a value that is not masked
	add x15, sp, #16
// CHECK: 'add x15, sp, #16': writes an address register with a value that is not tagged
	ldr x0, variable
// CHECK: 'ldr x0, 0x7c0000': a literal load is not tag-checked
	dc zva, x0
// CHECK: 'dc zva, x0': a masked host may not use this system instruction
	ld1b { z0.b }, p0/z, [x0]
// CHECK: 'ld1b { z0.b }, p0/z, [x0]': SVE is not allowed
