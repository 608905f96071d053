// The gates: every call between two parties, and every return, passes here.
//
// Nothing travels in registers. A gate reads the caller's message with the
// caller's tag and writes the copy with the callee's, so neither can make it
// touch a third party's memory. It then clears every register that is not one
// of the following:
//
//   into a domain   x0 message, x28 data stack, x30 thunk, x14 start of window,
//                   x18 x15 tag, x13 tagged arena, x29 the caller's frame
//   into the host   x0 message, x1 target, x2 thunk, x19 the thread's area
//   on return       the caller's own callee-saved registers, and its tag
//
// Within a gate: x9 the thread, x4 the callee's lane, x3 the caller's, x12 the
// crossing. The host's lane starts the thread's record, so x9 addresses it too.
//
// A signal can arrive anywhere. Its handler starts a gate frame below sp if that
// is the host's, and otherwise below the sp in the host's lane, so that one is
// stored before the stacks change and restored only after they change back.
//
// The cca monitor runs these gates too. There, each way to the host is an exit.

#include "macros.inc"
#include "saves.inc"

#define DATA_STACK_STEP 1024
#define SITES_FROM_END (HIVE_LANE_SITES - (1 << HIVE_LANE_BITS))

// Writes the gate frame below sp, and records where it is in the caller's lane.
.macro save_caller lane, data_sp
	sub	x17, sp, #GATE_FRAME_SIZE
	transfer_general stp
	stp	\data_sp, x17, [\lane, #LANE_DATA_SP]
	transfer_vectors st1
	add	x29, x17, #GATE_FRAME_FP - 32
.endm

// Sets "lo" if x0 is in the table of doors. Rotating makes a misaligned offset
// a huge id.
.macro check_door state
	ldp	x10, x11, [\state, #STATE_DOORS]
	sub	x10, x0, x10
	ror	x10, x10, #HIVE_DOOR_SHIFT
	cmp	x10, x11
.endm

// Advances both pointers. Uses x16 and x17.
.macro copy to, from, size
	cbz	\size, 2f
1:	ldp	x16, x17, [\from], #16
	stp	x16, x17, [\to], #16
	subs	\size, \size, #16
	b.gt	1b
2:
.endm

// Splits a door's sizes into x10, the arguments', and x11, the larger one.
.macro message_sizes
	lsr	x11, x10, #32
	and	x10, x10, #0xfffffff0
	cmp	x11, x10
	csel	x11, x11, x10, hi
.endm

// Turns x9 from the state into the record that the host's hint names, and takes
// it. It was this thread's, and free, if x10 and x11 are equal.
.macro claim_thread
	mrs	x10, tpidr_el0
	add	x11, x10, #:tprel_hi12:__hive_thread_number
	ldr	x11, [x11, #:tprel_lo12_nc:__hive_thread_number]
	select_thread x9, x11
	swpa	xzr, x11, [x9]
.endm

.macro release_thread
	mrs	x10, tpidr_el0
	stlr	x10, [x9]
.endm

// Tags and zeroes the data stack of lane x4 down to x0. Uses x5 to x8.
.macro grow_data_stack
	ldp	x5, x6, [x4, #LANE_DATA_READY]
	cmp	x0, x6
	b.lo	.Loverflow
	and	x6, x0, #-DATA_STACK_STEP
	cmp	x6, x5
	b.hs	2f
	ldp	x7, x8, [x4, #LANE_ERRNO]
	str	x6, [x4, #LANE_DATA_READY]
	str	x6, [x7, #8]			// The limit that prologues check.
	orr	x5, x5, x8
	orr	x6, x6, x8
1:	stz2g	x5, [x5, #-32]!
	cmp	x5, x6
	b.hi	1b
2:
.endm

// The host has left by longjmp every entry that it made from below x8, so
// forget those crossings. Uses x3, x7, x10 to x13, x16 and x17.
.macro drop_abandoned
	ldr	x12, [x9, #THREAD_TOP]
1:	ldr	x7, [x9, #LANE_SP]
	cmp	x7, x8
	b.hs	2f
	ldr	x7, [x12, #CROSSING_OLD_SP]
	ldr	x10, [x12, #CROSSING_SHAPE]
	ldr	x11, [x12, #CROSSING_COPY + 8]
	add	x12, x12, #CROSSING_SIZE
	ands	x10, x10, #HIVE_TRUSTED_PARTY
	add	x3, x9, x10, lsl #LANE_SHIFT
	csel	x11, x12, x11, eq		// The host's lane keeps the top there.
	b.eq	4f
	drop_saves x3, x7, x13
	// The sites in the frames below x11 end with them.
	ldr	x13, [x3, #LANE_ERRNO]
	add	x13, x13, #(1 << HIVE_LANE_BITS) - HIVE_LANE_ERRNO
	neg	x10, x11
	and	x10, x10, #(1 << HIVE_LANE_BITS) - 1
	ldur	w16, [x13, #SITES_FROM_END]
3:	and	x16, x16, #(1 << HIVE_LANE_BITS) - 1
	stur	w16, [x13, #SITES_FROM_END]
	cmp	x16, x10
	b.ls	4f
	sub	x17, x13, x16
	ldr	w16, [x17]
	b	3b
4:	stp	x11, x7, [x3, #LANE_DATA_SP]
	str	x12, [x9, #THREAD_TOP]
	b	1b
2:
.endm

//===-- From the host: x0 door, x1 message --------------------------------===//

function hive_mte_enter
	load_state x9
	check_door x9
	claim_thread
	ccmp	x10, x11, #0, lo
	b.ne	.Lrefuse
	ldr	x4, [x0, #DOOR_PARTY]
	add	x4, x9, x4, lsl #LANE_SHIFT
	ldp	x5, x18, [x4, #LANE_ERRNO]
	cbz	x18, .Lclosed_lane
.Lcheck_nesting:
	ldp	x7, x8, [x9, #LANE_SP]
	cmp	sp, x7
	b.hs	.Labandoned
	ldr	x12, [x9, #THREAD_TOP]
	ldr	x10, [x0, #DOOR_SIZES]
	stp	x7, x5, [x12, #-CROSSING_SIZE]!
	stp	x10, x1, [x12, #CROSSING_SHAPE]
	str	x0, [x12, #CROSSING_RETURN]
	save_caller x9, x12
	ldr	w8, [x8]
	ldr	x30, [x0]
	ldp	x28, x7, [x4, #LANE_DATA_SP]
	ldp	x14, x0, [x4, #LANE_WINDOW]
	cbnz	x10, .Lhost_message

	// x5 is the domain's errno, w8 its value, and x7 its sp.
.Lrun_domain:
	str	w8, [x5]
	mov	sp, x7
	ldp	x15, x13, [x4, #LANE_LABEL]
	zero_vectors x4
	zero_pairs x4, x19, x20, x21, x22, x23, x24, x25, x26, x27, x3
	zero_pairs x4, x1, x2, x5, x6, x7, x8, x9, x10, x11, x12, x16, x17
	ldr	x4, [x4, #LANE_IS_ALERTED]
	cbnz	x4, hive_mte_arrive
	br	x14

.Lhost_message:
	and	x1, x1, #ADDRESS_MASK
.Lcopy_to_domain:
	message_sizes
	sub	x28, x28, x11
	mov	x0, x28
	mov	x19, x5
	mov	x20, x7
	mov	x21, x8
	grow_data_stack
	mov	x5, x19
	mov	x7, x20
	mov	x8, x21
	and	x0, x28, #ADDRESS_MASK
	orr	x0, x0, x18
	str	x0, [x12, #CROSSING_COPY]
	copy	x0, x1, x10
	mov	x0, x28
	b	.Lrun_domain

.Labandoned:
	add	x8, sp, #1
	drop_abandoned
	b	.Lcheck_nesting

.Lclosed_lane:
	release_thread
	mov	x2, #HIVE_REFUSED_LANE
	b	.Lenter_slowly

	// x11 is what we took. If that was 0, somebody else holds the record.
.Lrefuse:
	cbz	x11, 1f
	stlr	x11, [x9]
1:	cmp	x10, x11
	mov	x2, #HIVE_REFUSED_DOOR
	csel	x2, x2, xzr, eq
.Lenter_slowly:
	if_in_realm hive_cca_refuse, x10
	b	__hive_enter_slowly
end hive_mte_enter

//===-- From a domain: x0 door, x1 message, x2 target of a call out -------===//

function __hive_cross
	load_state x9
	check_door x9
	b.hs	.Lbad_door
	mov	x9, sp
	ubfx	x6, x9, #HIVE_LANE_BITS, #4
	and	x9, x9, #AREA_MASK
	add	x3, x9, x6, lsl #LANE_SHIFT
	ldr	x11, [x0, #DOOR_PARTY]
	add	x4, x9, x11, lsl #LANE_SHIFT
	ldp	x5, x7, [x4, #LANE_ERRNO]
	cmp	x11, #HIVE_HOST_PARTY
	ccmp	x7, #0, #0, ne
	b.eq	.Lopen_lane

	and	x1, x1, #ADDRESS_MASK
	ldr	x7, [x3, #LANE_LABEL]
	orr	x1, x1, x7
	ldr	x12, [x9, #THREAD_TOP]
	ldr	x10, [x0, #DOOR_SIZES]
	ldp	x8, x7, [x3, #LANE_DATA_SP]
	orr	x6, x6, x10
	stp	x7, x5, [x12, #-CROSSING_SIZE]!
	stp	x6, x1, [x12, #CROSSING_SHAPE]
	stp	xzr, x8, [x12, #CROSSING_COPY]
	mov	x8, sp
	stp	x30, x8, [x12, #CROSSING_RETURN]
	str	x12, [x9, #THREAD_TOP]
	save_caller x3, x28
	ldr	x8, [x3, #LANE_ERRNO]
	ldr	w8, [x8]
	ldp	x28, x7, [x4, #LANE_DATA_SP]
	cbz	x11, .Lrun_host
	ldr	x18, [x4, #LANE_LABEL]
	ldr	x14, [x4, #LANE_WINDOW]
	ldr	x30, [x0]
	b	.Lcopy_to_domain

.Lrun_host:
	str	w8, [x5]
	message_sizes
	sub	x7, x7, x11
	and	sp, x7, #ADDRESS_MASK
	mov	x7, sp
	str	x7, [x12, #CROSSING_COPY]
	copy	x7, x1, x10
	mov	x1, x2
	ldr	x2, [x0]
	mov	x0, sp
	release_thread
	if_in_realm hive_cca_call_out, x10
	adr	x30, .Lzeros
	zero_vectors x30
	zero_pairs x30, x29, x20, x21, x22, x23, x24, x25, x26, x27, x28
	and	x19, x9, #ADDRESS_MASK
	zero_pairs x30, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14
	zero_pairs x30, x15, x16, x17, x18
	adr	x30, .Lcalled_out
	.cfi_endproc
	b	__hive_run_call_out
.Lcalled_out:
	.cfi_startproc
	.cfi_undefined x30
	trap	HIVE_TRAP_BAD_RETURN

	// The domain cannot run while these are on its stack.
.Lopen_lane:
	stp	x0, x1, [sp, #-32]!
	stp	x2, x30, [sp, #16]
	mov	x0, #HIVE_REQUEST_OPEN_LANE
	ubfx	x1, x9, #HIVE_THREAD_BITS, #14
	mov	x2, x11
	bl	__hive_request
	mov	x3, x0
	ldp	x2, x30, [sp, #16]
	ldp	x0, x1, [sp], #32
	cbz	x3, __hive_cross
	trap	HIVE_TRAP_NO_RESOURCES
.Lbad_door:
	trap	HIVE_TRAP_BAD_DOOR
end __hive_cross

//===-- The host ends a call out: x0 message ------------------------------===//

function hive_mte_resume
	load_state x9
	claim_thread
	cmp	x10, x11
	b.ne	.Lnot_ours
	mov	x8, x0
	drop_abandoned
	// While the host runs, the top crossing is a call out or the empty one.
	ldr	x10, [x12, #CROSSING_COPY]
	cmp	x0, #0
	ccmp	x10, x0, #0, ne
	b.eq	.Lreturn
	mrs	x11, tpidr_el0
.Lnot_ours:
	cbz	x11, 1f
	stlr	x11, [x9]
1:	trap	HIVE_TRAP_BAD_RETURN
end hive_mte_resume

//===-- A domain ends the call that entered it ----------------------------===//

function __hive_leave
	mov	x9, sp
	ands	x9, x9, #AREA_MASK		// Also replaces the domain's flags.
	ldr	x12, [x9, #THREAD_TOP]
.Lreturn:
	ldp	x10, x1, [x12, #CROSSING_SHAPE]
	ldp	x7, x5, [x12], #CROSSING_SIZE
	ldr	w5, [x5]
	cbnz	x10, .Lcopy_result

	// x7 is the lane's old sp, and w5 errno.
.Lreturn_to_host:
	ldp	x6, x8, [x9, #LANE_SP]
	str	w5, [x8]
	mov	sp, x6
	stp	x12, x7, [x9, #THREAD_TOP]
	release_thread
	if_in_realm hive_cca_return, x10
	adr	x30, .Lzeros
	zero_scratch_vectors x30
	zero_pairs x30, x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11
	zero_pairs x30, x12, x13, x14, x15, x16, x17, x18, x30
	restore_caller
	ret

.Lcopy_result:
	and	x6, x10, #HIVE_TRUSTED_PARTY
	add	x3, x9, x6, lsl #LANE_SHIFT
	ldr	x18, [x3, #LANE_LABEL]
	ldp	x0, x11, [x12, #CROSSING_COPY - CROSSING_SIZE]
	and	x1, x1, #ADDRESS_MASK
	orr	x1, x1, x18
	lsr	x10, x10, #32
	copy	x1, x0, x10
	cbz	x6, .Lreturn_to_host

	ldp	x6, x8, [x3, #LANE_SP]
	str	w5, [x8]
	ldr	x28, [x3, #LANE_DATA_SP]	// For a signal that abandons this call.
	mov	sp, x6
	stp	x11, x7, [x3, #LANE_DATA_SP]
	str	x12, [x9, #THREAD_TOP]
	restore_caller
	// The copy on the control stack is only for unwinding.
	ldr	x30, [x12, #CROSSING_RETURN - CROSSING_SIZE]
	orr	x13, x18, #HIVE_ARENA
	mov	x15, x18
	ldr	x16, [x3, #LANE_IS_ALERTED]
	adr	x17, .Lzeros
	zero_scratch_vectors x17
	zero_pairs x17, x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11
	zero_pairs x17, x12, x14, xzr, x17
	cbnz	x16, hive_mte_arrive
	ret
end __hive_leave

// Ends either way into a lane that is alerted. x14 is 0 for a return.
function hive_mte_arrive
	stp	x0, x30, [sp, #-16]!
	add	x0, sp, #16
	cmp	x14, #0
	cset	x1, eq
	bl	hive_arrive
	bl	hive_mte_answer
	ldp	x0, x30, [sp], #16
	cbz	x14, 1f
	br	x14
1:	ret
end hive_mte_arrive

// The end of hive_mte_enter, for the host alone: x0 its gate frame.
function hive_mte_leave
	mov	sp, x0
	restore_caller
	ret
end hive_mte_leave

//===-- A prologue went past the tagged part of its data stack: x0 --------===//

// Keeps x9 to x15, as preserve_most asks.
function __hive_grow, leaf=1
	current_lane x4, x5
	ldr	x3, [x4, #LANE_POST]
	cbnz	x3, hive_mte_grow_instance
	grow_data_stack
	ret
.Loverflow:
	trap	HIVE_TRAP_STACK_OVERFLOW
end __hive_grow

	zero_block

// How a debugger gets from a call out to its domain: by the crossing whose copy
// of the message is at sp.
#include "runtime/core/debug_frame.inc"

	debugger_rules .Lcalled_out, 4, 30
	.byte	DW_OP_breg0 + 19, 0, DW_OP_plus_uconst, THREAD_TOP, DW_OP_deref
1:	.byte	DW_OP_dup, DW_OP_plus_uconst, CROSSING_COPY, DW_OP_deref
	.byte	DW_OP_breg0 + 31, 0, DW_OP_eq, DW_OP_bra
	.short	5
	.byte	DW_OP_plus_uconst, CROSSING_SIZE, DW_OP_skip
	.short	1b - . - 2
	.byte	DW_OP_plus_uconst, CROSSING_RETURN + 8, DW_OP_deref
	saved_below_sp 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19
