// The host's side of a call to a private function: a stub for any type.

#include "message.inc"

#define FRAME_SIZE (MESSAGE_SIZE + 16)

// x17 is the door and x16 the target. All else is as the caller left it.
function __hive_survey_call, leaf=1
	sub	sp, sp, #FRAME_SIZE
	.cfi_def_cfa_offset FRAME_SIZE
	str	x30, [sp, #MESSAGE_SIZE]
	.cfi_offset x30, -16
	move_registers stp, sp
	copy_stack_arguments sp, MESSAGE_STACK, sp, FRAME_SIZE
	mov	x0, x17
	mov	x1, sp
	bl	__real___hive_enter
	move_registers ldp, sp
	ldr	x30, [sp, #MESSAGE_SIZE]
	add	sp, sp, #FRAME_SIZE
	.cfi_def_cfa_offset 0
	.cfi_restore x30
	ret
end __hive_survey_call
