// Reserved registers, however an instruction comes to write them.
// RUN: %vectors && %rejected

	domain tag
	mov x18, x0
// CHECK: 'mov x18, x0': writes x18, which holds the tag
	mov w18, #0
// CHECK: 'mov w18, #0': writes x18, which holds the tag
	movk x18, #256, lsl #48
// CHECK: 'movk x18, #256, lsl #48': writes x18, which holds the tag
	bfxil x18, x0, #0, #56
// CHECK: 'bfxil x18, x0, #0, #56': writes x18, which holds the tag
	ldp x0, x18, [sp]
// CHECK: 'ldp x0, x18, [sp]': writes x18, which holds the tag
	ldxp x0, x18, [x15]
// CHECK: 'ldxp x0, x18, [x15]': writes x18, which holds the tag
	stxr w18, x0, [x15]
// CHECK: 'stxr w18, x0, [x15]': writes x18, which holds the tag
	cas x18, x0, [x15]
// CHECK: 'cas x18, x0, [x15]': writes x18, which holds the tag
	casp x18, x19, x0, x1, [x15]
// CHECK: 'casp x18, x19, x0, x1, [x15]': writes x18, which holds the tag
	swp x0, x18, [x15]
// CHECK: 'swp x0, x18, [x15]': writes x18, which holds the tag
	fmov x18, d0
// CHECK: 'fmov x18, d0': writes x18, which holds the tag
	mrs x18, FPCR
// CHECK: 'mrs x18, FPCR': writes x18, which holds the tag

	domain mask
	mov x14, x0
// CHECK: 'mov x14, x0': writes x14 with a value that is not masked
	and x14, x0, #0xffffffffffffff
// CHECK: 'and x14, x0, #0xffffffffffffff': writes x14 with a value that is not masked
	add x14, x14, #1
// CHECK: 'add x14, x14, #1': writes x14 with a value that is not masked
	ldr x14, [x18, x14]
// CHECK: 'ldr x14, [x18, x14]': writes x14 with a value that is not masked
	.inst 0x9080000e
// CHECK: 'adrp x14, 0xffffffff00800000': writes x14 with a negative address

	domain address
	mov x15, x0
// CHECK: 'mov x15, x0': writes an address register with a value that is not tagged
	bfxil x15, x0, #0, #56
// CHECK: 'bfxil x15, x0, #0, #56': writes an address register with a value that is not tagged
	bfxil w15, w0, #0, #23
// CHECK: 'bfxil w15, w0, #0, #23': writes an address register with a value that is not tagged
	mov x13, x15
// CHECK: 'mov x13, x15': writes an address register with a value that is not tagged
	orr x15, x18, x0
// CHECK: 'orr x15, x18, x0': writes an address register with a value that is not tagged
	orr x15, x18, x14, lsl #1
// CHECK: 'orr x15, x18, x14, lsl #1': writes an address register with a value that is not tagged
	add x15, x15, #8
// CHECK: 'add x15, x15, #8': writes an address register with a value that is not tagged
	ldr x13, [x15]
// CHECK: 'ldr x13, [x15]': writes an address register with a value that is not tagged
	casp x12, x13, x0, x1, [x15]
// CHECK: 'casp x12, x13, x0, x1, [x15]': writes an address register with a value that is not tagged

	domain link
	mov x30, x0
// CHECK: 'mov x30, x0': writes x30 with an address that can be outside
	ldp x29, x30, [sp], #16
// CHECK: 'ldp x29, x30, [sp], #16': writes x30 with an address that can be outside
	bfxil x30, x0, #0, #24
// CHECK: 'bfxil x30, x0, #0, #24': writes x30 with an address that can be outside
	bfxil w30, w0, #0, #23
// CHECK: 'bfxil w30, w0, #0, #23': writes x30 with an address that can be outside
