// The gates for a change of instance. They run on the lane's control stack, which
// no pointer of an instance's reaches.

#include "macros.inc"

.macro save_return size
	str	x30, [sp, #-\size]!
	.cfi_def_cfa_offset \size
	.cfi_offset x30, -\size
.endm

// Like the domain's own returns, this stays in its window. x4 is the lane.
.macro return size
	ldr	x5, [sp], #\size
	.cfi_def_cfa_offset 0
	.cfi_register x30, x5
	ldr	x30, [x4, #LANE_WINDOW]
	bfxil	x30, x5, #0, #HIVE_WINDOW_BITS
	ret
.endm

// x0 to x2 are those of a request. The post then says what x18 and x28 are to be.
// A signal can change the label at any point, in the post and in x18 alike, so no
// other register may hold it.
function hive_mte_switch, leaf=1
	current_lane x4, x5
	ldr	x3, [x4, #LANE_POST]
	cbz	x3, 1f
	.cfi_remember_state
	save_return 16
	str	x28, [x3, #HIVE_LANE_DATA_SP]
	bl	hive_switch
	current_lane x4, x5
	ldr	x3, [x4, #LANE_POST]
	ldr	x28, [x3, #HIVE_LANE_DATA_SP]
	ldr	x18, [x3, #POST_TAG]
	orr	x13, x18, #HIVE_ARENA
	mov	x15, x18
	return	16
	.cfi_restore_state
1:	trap	HIVE_TRAP_BAD_DOOR
end hive_mte_switch

// For __hive_grow, with the post in x3. Trusted C leaves x13 to x15 alone.
function hive_mte_grow_instance, leaf=1
	save_return 48
	stp	x9, x10, [sp, #16]
	stp	x11, x12, [sp, #32]
	mov	x1, x0
	mov	x0, #HIVE_SWITCH_GROW
	bl	hive_switch
	ldp	x9, x10, [sp, #16]
	ldp	x11, x12, [sp, #32]
	current_lane x4, x5
	return	48
end hive_mte_grow_instance
