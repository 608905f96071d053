/* From EL3 to Realm EL0 and back.
 *
 * VBAR_EL3 points here meanwhile, so TF-A never sees a Realm. A Realm's GPT has
 * BL31's memory but not the thread's record, so the record is used only under
 * the host's GPT, and x0 and x1 wait on the stack while the GPT changes.
 */
#include "el3.h"

#include <asm_macros.S>

	.arch	armv8.5-a+memtag
	.globl	world_switch, world_save_fp, world_load_fp, platform_scrub

#define FRAME_X0 96
#define FRAME_CONTEXT 112 /* and the host's GPTBR_EL3 */
#define FRAME_VBAR 128    /* and TF-A's SP_EL3 */
#define FRAME_DAIF 144    /* and the result */
#define FRAME_SIZE 160

	.macro	callee_saved op
	\op	x29, x30, [sp, #0]
	\op	x19, x20, [sp, #16]
	\op	x21, x22, [sp, #32]
	\op	x23, x24, [sp, #48]
	\op	x25, x26, [sp, #64]
	\op	x27, x28, [sp, #80]
	.endm

	.macro	x2_to_x29 op
	\op	x2, x3, [x0, #16]
	\op	x4, x5, [x0, #32]
	\op	x6, x7, [x0, #48]
	\op	x8, x9, [x0, #64]
	\op	x10, x11, [x0, #80]
	\op	x12, x13, [x0, #96]
	\op	x14, x15, [x0, #112]
	\op	x16, x17, [x0, #128]
	\op	x18, x19, [x0, #144]
	\op	x20, x21, [x0, #160]
	\op	x22, x23, [x0, #176]
	\op	x24, x25, [x0, #192]
	\op	x26, x27, [x0, #208]
	\op	x28, x29, [x0, #224]
	.endm

	.macro	vectors op
	\op	{v0.2d-v3.2d}, [x0], #64
	\op	{v4.2d-v7.2d}, [x0], #64
	\op	{v8.2d-v11.2d}, [x0], #64
	\op	{v12.2d-v15.2d}, [x0], #64
	\op	{v16.2d-v19.2d}, [x0], #64
	\op	{v20.2d-v23.2d}, [x0], #64
	\op	{v24.2d-v27.2d}, [x0], #64
	\op	{v28.2d-v31.2d}, [x0], #64
	.endm

	/* Changes this core's GPT to the one in x1. */
	.macro	use_gpt
	dsb	nsh
	msr	GPTBR_EL3, x1
	isb
	sys	#6, c8, c7, #4 /* tlbi paall */
	dsb	nsh
	isb
	.endm

func world_switch
	sub	sp, sp, #FRAME_SIZE
	callee_saved stp
	mrs	x2, GPTBR_EL3
	stp	x0, x2, [sp, #FRAME_CONTEXT]
	mrs	x2, daif
	str	x2, [sp, #FRAME_DAIF]

	/* BL31's stack is SP_EL0, which the Realm needs. */
	mov	x4, sp
	msr	spsel, #1
	mov	x3, sp
	mov	sp, x4
	mrs	x2, vbar_el3
	stp	x2, x3, [sp, #FRAME_VBAR]
	adr_l	x2, el3_vectors
	msr	vbar_el3, x2

	ldp	x2, x3, [x0]
	stp	x2, x3, [sp, #FRAME_X0]
	ldp	x2, x3, [x0, #CONTEXT_PC]
	msr	elr_el3, x2
	msr	spsr_el3, x3
	ldp	x30, x2, [x0, #CONTEXT_SP - 8]
	msr	sp_el0, x2
	x2_to_x29 ldp
	tlbi	alle2 /* SCR_EL3 makes it the Realm world's. */
	use_gpt
	ldp	x0, x1, [sp, #FRAME_X0]
	exception_return

back:
	str	x0, [sp, #FRAME_DAIF + 8]
	ldp	x0, x1, [sp, #FRAME_CONTEXT]
	use_gpt
	x2_to_x29 stp
	ldp	x2, x3, [sp, #FRAME_X0]
	stp	x2, x3, [x0]
	mrs	x2, sp_el0
	stp	x30, x2, [x0, #CONTEXT_SP - 8]

	ldp	x2, x3, [sp, #FRAME_VBAR]
	msr	vbar_el3, x2
	mov	x4, sp
	mov	sp, x3
	msr	spsel, #0
	mov	sp, x4
	isb
	ldp	x2, x0, [sp, #FRAME_DAIF]
	msr	daif, x2
	callee_saved ldp
	add	sp, sp, #FRAME_SIZE
	ret
endfunc world_switch

func world_save_fp
	vectors	st1
	mrs	x1, fpsr
	mrs	x2, fpcr
	stp	x1, x2, [x0]
	ret
endfunc world_save_fp

func world_load_fp
	vectors	ld1
	ldp	x1, x2, [x0]
	msr	fpsr, x1
	msr	fpcr, x2
	ret
endfunc world_load_fp

func platform_scrub
	mov	x2, x0
	bfi	x2, x1, #56, #4
	add	x1, x0, #4096
1:	stz2g	x2, [x0, #32]
	stz2g	x2, [x0], #64
	cmp	x0, x1
	b.ne	1b
	ret
endfunc platform_scrub

	.macro	from_realm is_interrupt
	.balign	128
	stp	x0, x1, [sp, #FRAME_X0]
	mov	x0, #\is_interrupt
	b	back
	.endm

	.macro	unexpected count
	.rept	\count
	.balign	128
	b	report_unhandled_exception
	.endr
	.endm

	.section .text.hive_vectors, "ax"
	.balign	2048
el3_vectors:
	unexpected 8 /* From EL3. */
	from_realm 0 /* Synchronous */
	from_realm 1 /* IRQ */
	from_realm 1 /* FIQ */
	from_realm 0 /* SError */
	unexpected 4 /* From AArch32. */
