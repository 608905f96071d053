// What the assembly files of the mte and cca monitors share.

#include "lanes.h"
#include "runtime/core/instances/post.h"

#include <sys/syscall.h>

#define ADDRESS_MASK 0x007fffffffffffff
#define AREA_MASK (-(1 << HIVE_THREAD_BITS))

// x30 is undefined where the caller's frame is on another party's stack.
.macro function name, leaf=0, align=4
	.globl	\name
	.hidden	\name
	.type	\name, @function
	.p2align \align
\name:
	.cfi_startproc
	.if !\leaf
	.cfi_undefined x30
	.endif
.endm

.macro end name
	.cfi_endproc
	.size	\name, . - \name
.endm

.macro trap reason
	brk	#HIVE_TRAP_BASE + \reason
.endm

.macro load_state state
	movz	\state, #(HIVE_TRUSTED_AREAS >> 32) & 0xffff, lsl #32
	movk	\state, #HIVE_TRUSTED_AREAS >> 48, lsl #48
.endm

// Turns the state's address into a thread's. Any number stays inside the arena.
.macro select_thread state, number
	bfi	\state, \number, #HIVE_THREAD_BITS, #14
.endm

// The record of the lane that sp is in.
.macro current_lane lane, scratch
	mov	\lane, sp
	ubfx	\scratch, \lane, #HIVE_LANE_BITS, #4
	and	\lane, \lane, #AREA_MASK
	add	\lane, \lane, \scratch, lsl #LANE_SHIFT
.endm

// The monitor sets this register in a Realm, and Linux keeps it 0.
.macro if_in_realm target, scratch
	mrs	\scratch, tpidrro_el0
	cbnz	\scratch, \target
.endm

// FPCR and FPSR, in one register.
.macro read_fp_state state, scratch
	mrs	\state, fpcr
	mrs	\scratch, fpsr
	bfi	\state, \scratch, #32, #32
.endm

.macro write_fp_state state, scratch
	and	\scratch, \state, #0xffffffff
	msr	fpcr, \scratch
	lsr	\scratch, \state, #32
	msr	fpsr, \scratch
.endm

// The two parts of the gate frame at x17. The second adds 32 to that.
.macro transfer_general pair
	\pair	x19, x20, [x17, #64]
	\pair	x21, x22, [x17, #80]
	\pair	x23, x24, [x17, #96]
	\pair	x25, x26, [x17, #112]
	\pair	x27, x28, [x17, #128]
	\pair	x29, x30, [x17, #GATE_FRAME_FP]
.endm

.macro transfer_vectors four
	\four	{v8.1d-v11.1d}, [x17], #32
	\four	{v12.1d-v15.1d}, [x17]
.endm

.macro restore_caller
	ld1	{v8.1d-v11.1d}, [sp], #32
	ld1	{v12.1d-v15.1d}, [sp], #32
	ldp	x21, x22, [sp, #16]
	ldp	x23, x24, [sp, #32]
	ldp	x25, x26, [sp, #48]
	ldp	x27, x28, [sp, #64]
	ldp	x29, x30, [sp, #GATE_FRAME_FP - 64]
	ldp	x19, x20, [sp], #GATE_FRAME_SIZE - 64
.endm

// Loading zeros clears two registers, or four vectors, an instruction.
.macro zero_pairs zeros, a, b, rest:vararg
	ldp	\a, \b, [\zeros]
	.ifnb \rest
	zero_pairs \zeros, \rest
	.endif
.endm

.macro zero_scratch_vectors zeros
	ld1	{v0.16b-v3.16b}, [\zeros]
	ld1	{v4.16b-v7.16b}, [\zeros]
	ld1	{v16.16b-v19.16b}, [\zeros]
	ld1	{v20.16b-v23.16b}, [\zeros]
	ld1	{v24.16b-v27.16b}, [\zeros]
	ld1	{v28.16b-v31.16b}, [\zeros]
.endm

.macro zero_vectors zeros
	zero_scratch_vectors \zeros
	ld1	{v8.16b-v11.16b}, [\zeros]
	ld1	{v12.16b-v15.16b}, [\zeros]
.endm

.macro zero_block
	.p2align 4
.Lzeros:
	.zero	64
.endm

	.arch	armv8.5-a+memtag+simd
	.section .note.GNU-stack, "", @progbits
	.text
