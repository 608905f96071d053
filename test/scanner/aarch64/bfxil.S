// The paper's scheme.
// RUN: %vectors -DMASKS=HIVE_MASKS_BFXIL && %rejected

	domain accepted
	bfxil x18, x0, #0, #56
	ldr x13, [x18]
	stp x14, x13, [x18, #16]
	ldrsw x0, [x18, xzr, lsl #2]
	mov x14, x0
	add x15, sp, #1, lsl #12
	ldr x0, [x15, #8]
	mov x15, x18
	ret

	domain refused
	bfxil x18, x0, #0, #57
// CHECK: 'bfxil x18, x0, #0, #57': only 'bfxil x18, xN, #0, #56' may write x18
	bfxil w18, w0, #0, #24
// CHECK: 'bfxil w18, w0, #0, #24': only 'bfxil x18, xN, #0, #56' may write x18
	ldr x0, [x18, x14]
// CHECK: 'ldr x0, [x18, x14]': the index can change the tag
	ldr x0, [x13]
// CHECK: 'ldr x0, [x13]': the address is not masked
	ldr x0, [x15]
// CHECK: 'ldr x0, [x15]': the address is not masked
	orr x15, x18, x14
// CHECK: 'orr x15, x18, x14': writes an address register with a value that is not tagged
	bfxil x15, x0, #0, #55
// CHECK: 'bfxil x15, x0, #0, #55': writes an address register with a value that is not tagged
	mov x30, x0
// CHECK: 'mov x30, x0': writes x30 with an address that can be outside
