// SPDX-License-Identifier: GPL-2.0
// u64 hostile_probe(void *address, enum hostile_access access)
//
// Returns the access's syndrome, or 0. Linux has no fix-up for a granule
// protection fault, so the access runs under vectors of its own.

#include <linux/linkage.h>

	.arch	armv8.5-a+memtag
	.text
SYM_FUNC_START(hostile_probe)
	mrs	x2, daif
	msr	daifset, #0xf
	mrs	x3, vbar_el1
	adr	x4, .Lvectors
	msr	vbar_el1, x4
	isb
	mov	x5, #0
	tbnz	w1, #1, 2f
	tbnz	w1, #0, 1f
	ldr	x4, [x0]
	b	.Ldone
1:	str	xzr, [x0]
	b	.Ldone
2:	tbnz	w1, #0, 3f
	ldg	x4, [x0]
	b	.Ldone
3:	stg	x0, [x0]
.Ldone:
	msr	vbar_el1, x3
	isb
	msr	daif, x2
	mov	x0, x5
	ret
SYM_FUNC_END(hostile_probe)

	.p2align 11
.Lvectors:
	.skip	0x200 // To a synchronous exception from this level.
	mrs	x5, esr_el1
	adr	x4, .Ldone
	msr	elr_el1, x4
	eret
