// What the host may use, and a domain may not.
// RUN: %vectors && %rejected

	host plain
	svc #0
	msr tpidr_el0, x0
	dc zva, x0
	ic ivau, x0
	paciasp
	ldg x0, [x1]
	irg x0, x1
	ld1b {z0.b}, p0/z, [x0]
	smstart
	cpyfp [x0]!, [x1]!, x2!

	domain refused
	svc #0
// CHECK: 'svc #0': a domain may not make system calls
	hlt #0xf000
// CHECK: 'hlt #0xf000': a domain may not use this system instruction
	smstart
// CHECK: 'smstart': a domain may not use this system instruction
	msr TPIDR_EL0, x0
// CHECK: 'msr TPIDR_EL0, x0': a domain may not use this system register
	msr TPIDRRO_EL0, x0
// CHECK: 'msr TPIDRRO_EL0, x0': this system instruction is not known to be harmless
	mrs x0, GCSPR_EL0
// CHECK: 'mrs x0, GCSPR_EL0': a domain may not use this system register
	dc zva, x15
// CHECK: 'dc zva, x15': a domain may not use cache maintenance
	ic ivau, x15
// CHECK: 'ic ivau, x15': a domain may not use cache maintenance
	paciasp
// CHECK: 'paciasp': a domain may not use this hint
	xpaclri
// CHECK: 'xpaclri': a domain may not use this hint
	hint #127
// CHECK: 'hint #127': a domain may not use this hint
	pacia x0, x1
// CHECK: 'pacia x0, x1': pointer authentication
	ldraa x0, [x15]
// CHECK: 'ldraa x0, [x15]': pointer authentication
	ld1b { z0.b }, p0/z, [x15]
// CHECK: 'ld1b { z0.b }, p0/z, [x15]': SVE is not allowed
	addvl sp, sp, #1
// CHECK: 'addvl sp, sp, #1': SVE is not allowed
	zero {za}
// CHECK: 'zero {za}': SME is not allowed
	cpyfp [x0]!, [x1]!, x2!
// CHECK: 'cpyfp [x0]!, [x1]!, x2!': MOPS is not allowed
	ld64b x0, [x15]
// CHECK: 'ld64b x0, [x15]': not on the allow-list
	ldg x0, [x15]
// CHECK: 'ldg x0, [x15]': not on the allow-list
	irg x0, x1
// CHECK: 'irg x0, x1': not on the allow-list
	.inst 0xa94001e0
// CHECK: 'ldp x0, x0, [x15]': not on the allow-list for masked code, or unpredictable
	.inst 0xffffffff
// CHECK: '.inst 0xffffffff': not an instruction
