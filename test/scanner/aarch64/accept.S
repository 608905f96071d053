// Every form that docs/masks.md allows under the tuned scheme.
// RUN: %vectors && hive-scan %t | FileCheck %s
// RUN: hive-scan --quiet %t | count 0

// CHECK:      accepted, 2 doors
// CHECK-NEXT: host       2 instructions  unmasked
// CHECK-NEXT: domain one {{[0-9]+}} instructions  tuned masks
// CHECK-NEXT: domain two 1 instruction  tuned masks
// CHECK-NEXT: runtime    2 instructions  trusted, not checked

	domain registers
	and x14, x0, #0x7fffffffffffff
	adrp x14, variable
	orr x15, x18, x14
	orr x13, x18, x14
	mov x15, x18
	bfxil x13, x0, #0, #55
	bfxil x30, x16, #0, #23
	mov x28, x0
	add x0, x18, x15
	mov x0, sp
	cmp sp, x14

	domain accesses
	ldr x0, [x18, x14]
	strb w0, [x18, x14]
	ldr q0, [x18, #65520]
	ldur x0, [x18, #-256]
	ldp x0, x1, [x15, #-512]
	stnp q0, q1, [x13]
	ldr x0, [x15, w1, sxtw #3]
	ldrsh w0, [x13, w1, uxtw]
	ldrsw x0, [x15, xzr, lsl #2]
	ldaxp x0, x1, [x15]
	stlxr w2, x0, [x15]
	casp x0, x1, x2, x3, [x15]
	ldaddal x0, x1, [x13]
	ldapr x0, [x15]
	stlur x0, [x15, #-8]
	ld4 {v0.4s, v1.4s, v2.4s, v3.4s}, [x15]
	st1 {v0.b}[3], [x13]
	ld1r {v0.2d}, [sp], #8
	stp x29, x30, [sp, #-16]!
	ldp x29, x16, [sp], #16
	ldr x0, last_constant
	prfm pldl1keep, [x0, x1]
	prfm pstl2strm, [x0, #8]
	prfum pldl1keep, [x0, #1]
	prfm pldl1keep, variable

	domain branches
	bl gate
	b thunk_one
	cbz x0, gate
	tbz x0, #3, branches
	b.eq branches
	blr x30
	br x30
	ret

	domain stack
	sub sp, sp, #255, lsl #12
	sub sp, sp, #4080
	str xzr, [sp]
	add sp, sp, #256, lsl #12
	ldr xzr, [sp]
	add x15, sp, #256, lsl #12
	add x15, x15, #4095
	add x13, sp, #16
	ldr x0, [x15, #8]
	st1 {v0.16b, v1.16b}, [x13]
	mov x15, x18
	orr x13, x18, x14
	ret

	domain arithmetic
	madd x0, x1, x2, x3
	crc32cx w0, w1, x2
	fcvtzs x0, d0
	fadd h0, h1, h2
	udot v0.4s, v1.16b, v2.16b
	aese v0.16b, v1.16b
	sha512h q0, q1, v2.2d

	domain system
	nop
	yield
	bti c
	csdb
	dmb ish
	dsb sy
	isb
	clrex
	mrs x0, fpcr
	msr fpsr, x0
	msr nzcv, x0
	mrs x0, tpidr_el0
	mrs x0, tpidrro_el0
	msr dit, #1
	brk #0x4800
	udf #1
