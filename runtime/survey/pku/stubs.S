// The instructions that a survey needs in the trusted half, on x86-64.

#include "message.inc"

// The domain's side of a call to a private function. rdi is the message.
function hive_private_thunk
	.cfi_undefined %rip
	push	%rbx
	sub	$HIVE_SURVEY_STACK_ARGUMENTS, %rsp
	mov	%rdi, %rbx
	lea	MESSAGE_STACK(%rbx), %rsi
	mov	%rsp, %rdi
	mov	$HIVE_SURVEY_STACK_ARGUMENTS, %ecx
	rep movsb
	load_registers %rbx, rax, rdx, rdi, rsi, rcx, r8, r9, r11
	call	*%r11
	store_registers %rbx, rax, rdx
	add	$HIVE_SURVEY_STACK_ARGUMENTS, %rsp
	pop	%rbx
	ret
end hive_private_thunk

// rdi is the argument, rsi the function and rdx its stack.
function hive_call_host
	.cfi_undefined %rip
	push	%rbp
	mov	%rsp, %rbp
	mov	%rdx, %rsp
	call	*%rsi
	leave
	ret
end hive_call_host

// Instructions that would trap after each element if they were stepped in place.
// Each ends at an int3, and the next starts four bytes on. A ud2 ends the list.
function hive_repeated_instructions
	.irp	instruction, movsb, movsl, movsq, stosb, stosl, stosq
	rep \instruction
	int3
	.p2align 2, 0xcc
	.endr
	ud2
end hive_repeated_instructions
