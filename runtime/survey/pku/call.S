// The host's side of a call to a private function: a stub for any type.

#include "message.inc"

// r10 is the door and r11 the target. All else is as the caller left it.
function __hive_survey_call
	sub	$MESSAGE_SIZE + 8, %rsp
	.cfi_adjust_cfa_offset MESSAGE_SIZE + 8
	store_registers %rsp, rax, rdx, rdi, rsi, rcx, r8, r9, r11
	lea	MESSAGE_SIZE + 16(%rsp), %rsi
	lea	MESSAGE_STACK(%rsp), %rdi
	mov	$HIVE_SURVEY_STACK_ARGUMENTS, %ecx
	rep movsb
	mov	%r10, %rdi
	mov	%rsp, %rsi
	call	__real___hive_enter
	load_registers %rsp, rax, rdx
	add	$MESSAGE_SIZE + 8, %rsp
	.cfi_adjust_cfa_offset -(MESSAGE_SIZE + 8)
	ret
end __hive_survey_call
