// The instructions that a survey needs in the trusted half, on AArch64.

#include "message.inc"

// The domain's side of a call to a private function. x0 is the message, and x14
// the window. The function's return faults, and hive_catch_return resumes here.
function hive_private_thunk
	stp	x19, x30, [sp, #-16]!
	sub	sp, sp, #HIVE_SURVEY_STACK_ARGUMENTS
	orr	x19, x0, x18
	copy_stack_arguments sp, 0, x19, MESSAGE_STACK
	move_registers ldp, x19
	orr	x30, x14, #RETURN_OFFSET
	br	x16
end hive_private_thunk

function hive_private_return
	move_registers stp, x19
	add	sp, sp, #HIVE_SURVEY_STACK_ARGUMENTS
	ldp	x19, x30, [sp], #16
	ret
end hive_private_return

// x0 is the argument, x1 the function and x2 its stack. The signal's return
// restores the tag.
function hive_call_host
	stp	x29, x30, [sp, #-16]!
	mov	x29, sp
	mov	sp, x2
	mov	x18, #0
	blr	x1
	mov	sp, x29
	ldp	x29, x30, [sp], #16
	ret
end hive_call_host
