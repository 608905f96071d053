// A sandbox stores only through x13, which stays in the arena.
// RUN: %vectors -DDOMAIN_FLAGS=HIVE_DOMAIN_SANDBOX && %rejected

	domain accepted
	bfxil x13, x0, #0, #44
	str x1, [x13, #8]
	stp q0, q1, [x13, #-32]
	casal x0, x1, [x13]
	str x0, [sp, #8]
	add x15, sp, #1, lsl #12
	str x0, [x15, #8]
	mov x15, x18
	ldr x0, [x18, x14]
	ldrsb x0, [x15]
	ldrsw x0, [x15, #4]
	ldr q0, [x15]
	ldpsw x0, x1, [x15]
	ld1 { v0.16b }, [x15]
	ldar x0, [x15]
	ldaxp x0, x1, [x15]
	ldapr x0, [x15]
	ldapursw x0, [x15]
	ret

	domain refused
	str x0, [x15]
// CHECK: 'str x0, [x15]': a sandbox stores only to
	strb w0, [x18, x14]
// CHECK: 'strb w0, [x18, x14]': a sandbox stores only to
	stur q0, [x15, #-1]
// CHECK: 'stur q0, [x15, #-1]': a sandbox stores only to
	str q0, [x18, #16]
// CHECK: 'str q0, [x18, #16]': a sandbox stores only to
	stp x0, x1, [x15]
// CHECK: 'stp x0, x1, [x15]': a sandbox stores only to
	st1 { v0.16b }, [x15]
// CHECK: 'st1 { v0.16b }, [x15]': a sandbox stores only to
	stlr x0, [x15]
// CHECK: 'stlr x0, [x15]': a sandbox stores only to
	stxr w0, x1, [x15]
// CHECK: 'stxr w0, x1, [x15]': a sandbox stores only to
	stlur x0, [x15]
// CHECK: 'stlur x0, [x15]': a sandbox stores only to
	ldadd x0, x1, [x15]
// CHECK: 'ldadd x0, x1, [x15]': a sandbox stores only to
	swp x0, x1, [x15]
// CHECK: 'swp x0, x1, [x15]': a sandbox stores only to
	casa x0, x1, [x15]
// CHECK: 'casa x0, x1, [x15]': a sandbox stores only to
	caspa x0, x1, x2, x3, [x15]
// CHECK: 'caspa x0, x1, x2, x3, [x15]': a sandbox stores only to
	str x0, [x13, w1, uxtw]
// CHECK: 'str x0, [x13, w1, uxtw]': a sandbox stores only to
	orr x13, x18, x14
// CHECK: 'orr x13, x18, x14': in a sandbox, only
	mov x13, x18
// CHECK: 'mov x13, x18': in a sandbox, only
	bfxil x13, x0, #0, #45
// CHECK: 'bfxil x13, x0, #0, #45': in a sandbox, only
	bfxil x13, x0, #0, #55
// CHECK: 'bfxil x13, x0, #0, #55': in a sandbox, only
	add x13, sp, #16
// CHECK: 'add x13, sp, #16': in a sandbox, only
	ldr x13, [x15]
// CHECK: 'ldr x13, [x15]': in a sandbox, only
