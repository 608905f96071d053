// Each class of load and store needs a masked address.
// RUN: %vectors && %rejected

	domain unmasked
	ldr x0, [x1]
// CHECK: 'ldr x0, [x1]': the address is not masked
	str q0, [x28, #16]
// CHECK: 'str q0, [x28, #16]': the address is not masked
	ldur x0, [x29, #-8]
// CHECK: 'ldur x0, [x29, #-8]': the address is not masked
	ldtr x0, [x1]
// CHECK: 'ldtr x0, [x1]': the address is not masked
	ldr x0, [x14]
// CHECK: 'ldr x0, [x14]': the address is not masked
	ldr x0, [x30]
// CHECK: 'ldr x0, [x30]': the address is not masked
	ldr x0, [x14, x18]
// CHECK: 'ldr x0, [x14, x18]': the address is not masked
	ldrsw x0, [x1, #4]
// CHECK: 'ldrsw x0, [x1, #4]': the address is not masked
	ldr xzr, [x1], #8
// CHECK: 'ldr xzr, [x1], #8': the address is not masked
	stp x0, x1, [x2]
// CHECK: 'stp x0, x1, [x2]': the address is not masked
	ldnp q0, q1, [x2]
// CHECK: 'ldnp q0, q1, [x2]': the address is not masked
	ldxr x0, [x1]
// CHECK: 'ldxr x0, [x1]': the address is not masked
	stlr x0, [x1]
// CHECK: 'stlr x0, [x1]': the address is not masked
	cas x0, x1, [x2]
// CHECK: 'cas x0, x1, [x2]': the address is not masked
	stadd x0, [x1]
// CHECK: 'stadd x0, [x1]': the address is not masked
	ldapr x0, [x1]
// CHECK: 'ldapr x0, [x1]': the address is not masked
	ldapur x0, [x1, #8]
// CHECK: 'ldapur x0, [x1, #8]': the address is not masked
	ld1 { v0.16b }, [x1]
// CHECK: 'ld1 { v0.16b }, [x1]': the address is not masked
	st2 { v0.b, v1.b }[1], [x1]
// CHECK: 'st2 { v0.b, v1.b }[1], [x1]': the address is not masked

	domain indexed
	ldr x0, [x18, x1]
// CHECK: 'ldr x0, [x18, x1]': the index can change the tag
	ldr x0, [x18, x15]
// CHECK: 'ldr x0, [x18, x15]': the index can change the tag
	ldr x0, [x18, x14, lsl #3]
// CHECK: 'ldr x0, [x18, x14, lsl #3]': the index can change the tag
	ldr x0, [x18, x14, sxtx]
// CHECK: 'ldr x0, [x18, x14, sxtx]': the index can change the tag
	ldr x0, [x18, w1, uxtw]
// CHECK: 'ldr x0, [x18, w1, uxtw]': the index can change the tag
	ldr x0, [x15, x14]
// CHECK: 'ldr x0, [x15, x14]': the index can change the tag
	ldr x0, [x13, x1, sxtx #3]
// CHECK: 'ldr x0, [x13, x1, sxtx #3]': the index can change the tag
	ldr x0, [sp, x14]
// CHECK: 'ldr x0, [sp, x14]': sp takes only an immediate offset
	ldr x0, [sp, w1, uxtw]
// CHECK: 'ldr x0, [sp, w1, uxtw]': sp takes only an immediate offset
	ld1 { v0.16b }, [sp], x1
// CHECK: 'ld1 { v0.16b }, [sp], x1': sp takes only an immediate offset

	domain writeback
	ldr x0, [x15], #8
// CHECK: 'ldr x0, [x15], #8': writeback changes a masked register
	str x0, [x18, #8]!
// CHECK: 'str x0, [x18, #8]!': writeback changes a masked register
	ldp x0, x1, [x13, #16]!
// CHECK: 'ldp x0, x1, [x13, #16]!': writeback changes a masked register
	ld1 { v0.16b }, [x15], #16
// CHECK: 'ld1 { v0.16b }, [x15], #16': writeback changes a masked register
	ld1r { v0.16b }, [x15], x1
// CHECK: 'ld1r { v0.16b }, [x15], x1': writeback changes a masked register

	domain literals
	ldr x0, variable
// CHECK: 'ldr x0, 0x7c0000': a literal load is not tag-checked
	ldr q0, last_constant
// CHECK: 'ldr q0, 0x{{.*}}': a literal load is not tag-checked
	ldrsw x0, . + 0x20000
// CHECK: 'ldrsw x0, 0x{{.*}}': a literal load is not tag-checked
