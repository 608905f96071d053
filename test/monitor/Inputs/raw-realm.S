/* The Realm of raw.c. Its one real entry calls the routine in x0 with x1 to x4,
 * and leaves with that routine's x0 to x2. */
#include "../../../monitor/abi/device.h"

	.arch	armv8.5-a+memtag+rng

	.macro	routine name
	.globl	\name
\name:
	.endm

	.macro	service name, number
	routine	\name
	svc	#\number
	ret
	.endm

	.text
	.balign	HIVE_REALM_PAGE
	routine	trusted_start
	routine	entry_call
	mov	x9, x0
	mov	x0, x1
	mov	x1, x2
	mov	x2, x3
	mov	x3, x4
	blr	x9
	routine	entry_start
	mov	x6, #0
	svc	#HIVE_SVC_LEAVE

	/* Leaves with the syndrome, address and pc. */
	routine	entry_signal
	adrp	x9, variables_start
	mov	x0, x9
	svc	#HIVE_SVC_TAKE
	ldp	x0, x1, [x9, #272]
	ldr	x2, [x9, #256]
	b	entry_start

	service	r_set, HIVE_SVC_SET
	service	r_move, HIVE_SVC_MOVE
	service	r_switch, HIVE_SVC_SWITCH
	service	r_restore, HIVE_SVC_RESTORE
	service	r_abort, HIVE_SVC_ABORT

	routine	r_system
	mov	x8, x3
	svc	#HIVE_SVC_SYSTEM
	ret

	routine	r_tag
	ldg	x0, [x0]
	ubfx	x0, x0, #56, #4
	ret

	.balign	HIVE_REALM_PAGE
	routine	code_start
	routine	r_nothing
	ret

	routine	r_load
	ldr	x0, [x0]
	ret

	routine	r_store
	str	x1, [x0]
	ret

	/* Adds 1 to a word in each of x1 pages. */
	routine	r_touch
	mov	x2, #1
1:	stadd	x2, [x0]
	add	x0, x0, #HIVE_REALM_PAGE
	subs	x1, x1, #1
	b.ne	1b
	ret

	/* Keeps x1 in d8 while the word at x0 is 0, and counts in the next word. */
	routine	r_wait
	fmov	d8, x1
1:	ldp	x2, x3, [x0]
	add	x3, x3, #1
	str	x3, [x0, #8]
	cbz	x2, 1b
	fmov	x0, d8
	ret

	routine	r_identity
	mrs	x0, tpidr_el0
	mrs	x1, tpidrro_el0
	fmov	x2, d8
	ret

	routine	r_features
	mrs	x0, cntvct_el0
	mrs	x1, cntfrq_el0
	mrs	x2, ctr_el0
	mrs	x2, rndr
	mrs	x2, dczid_el0
	ret

	.balign	HIVE_REALM_PAGE
	routine	code_end

	/* long run(int fd, uint64_t x[8]): x[0] is x9, and the rest are x1 to x7. */
	routine	run
	mov	x10, x1
	ldr	x9, [x10]
	ldp	x2, x3, [x10, #16]
	ldp	x4, x5, [x10, #32]
	ldp	x6, x7, [x10, #48]
	mov	x1, #HIVE_IOCTL_RUN
	mov	x8, #29 /* ioctl */
	svc	#0
	stp	x9, x1, [x10]
	stp	x2, x3, [x10, #16]
	stp	x4, x5, [x10, #32]
	stp	x6, x7, [x10, #48]
	ret

	.data
	.balign	HIVE_REALM_PAGE
	routine	variables_start
	.skip	HIVE_REALM_PAGE - 8
	routine	variable
	.quad	42
	routine	variables_end

	.section .note.GNU-stack, "", %progbits
