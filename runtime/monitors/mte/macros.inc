// What the mte monitor's assembly files share.

#include "lanes.h"
#include "runtime/core/instances/post.h"

#include <sys/syscall.h>

#define ADDRESS_MASK 0x007fffffffffffff
#define AREA_MASK (-(1 << HIVE_THREAD_BITS))

// x30 is undefined where the caller's frame is on another party's stack.
.macro function name, leaf=0
	.globl	\name
	.hidden	\name
	.type	\name, @function
	.p2align 4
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
