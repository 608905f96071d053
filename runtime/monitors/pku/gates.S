// The gates: every call between two parties, and every return, passes here.
//
//   host to domain     __hive_enter
//   domain to host     __hive_cross, .Lcall_out, hive_pku_resume, .Lcontinue
//   domain to domain   __hive_cross, .Lrelay, hive_pku_run_mail, .Lrelay,
//                      .Lcontinue
//
// Nothing travels in registers. A domain's side of the gate copies the message
// with the domain's rights, once it knows that the host's addresses are public.
// Between two domains, trusted code relays it from one mailbox to the other.
//
// Within a gate: rbx the lane, r13 the door, r15 the message that comes in, r12
// errno or else the calling domain. rbp is the frame of the host's latest call,
// through which unwinders and profilers get back to its stack.
//
// A signal can arrive anywhere. While sp is on the host's stack, no register
// holds a secret, and the handler starts below sp. While it is in a lane, the
// handler starts below that lane's depth.

#include "macros.inc"
#include "saves.inc"
#include "steps.inc"

//===-- From the host: rdi door, rsi message ------------------------------===//

// Every entry's stub calls this. A thread with no record yet is refused, so it
// works before start-up too.
function __hive_enter
	save_registers
	push	%rdi
	mov	%rdi, %r13
	mov	%rsi, %r15
	mov	%fs:__hive_thread_number@tpoff, %ebx
	and	$HIVE_MAX_THREADS - 1, %ebx
	jz	.Lrefuse_thread
	mov	DOOR_PARTY(%r13), %ecx
	and	$PARTY_MASK, %ecx
	shl	$HIVE_THREAD_BITS - HIVE_LANE_BITS, %ebx
	lea	AREA_0_LANE(%rbx, %rcx), %ebx
	shl	$HIVE_LANE_BITS, %rbx
	load_host_errno
	clear_as_host_leaves
	become_domain hive_pku_bad_door
	cld
	claim	%rbx, CLAIM_FREE, .Lrefuse
	check_door LANE_DOORS, %rbx
	cmp	DOOR_PARTY(%r13), %rcx
	jne	hive_pku_bad_door
	mov	%r12d, HIVE_LANE_ERRNO(%rbx)
	clear	r12d
.Lfrom_host:
	start_call .Labandoned
	cmpq	$0, DOOR_SIZES(%r13)
	jne	.Lwith_message
	cmpb	$0, LANE_HAS_AVX512(%rbx)
	jne	.Lwith_avx512
	run_without_message 0
.Lwith_avx512:
	run_without_message 1

.Lwith_message:
	message_size
	check_public %r15
	take_message
	if_alerted .Lalerted_entry
.Lrun_thunk:
	call_thunk
	copy	%r15, %r14, DOOR_RESULT_SIZE(%r13)
	return_to_host

.Lalerted_entry:
	arrive	0, 0
	jmp	.Lrun_thunk

.Labandoned:
	drop_pause
	jmp	.Lfrom_host

.Lrefuse:
	mov	LANE_OWNER(%rbx), %r12
	become_host hive_pku_bad_door
	mov	$HIVE_REFUSED_LANE, %edx
	test	%r12, %r12
	jz	1f
.Lrefuse_thread:
	mov	$HIVE_REFUSED_THREAD, %edx
1:	mov	%r13, %rdi
	mov	%r15, %rsi
	add	$8, %rsp
	restore_registers_and jmp __hive_enter_slowly
end __hive_enter

//===-- From a domain: rdi door, rsi message, rdx target of a call out ----===//

function __hive_cross
	save_registers
	sub	$PAUSE_REGISTERS, %rsp
	mov	%rdi, %r13
	mov	%rsi, %r15
	mov	%rdx, %r14
	mov	%rsp, %rbx
	and	$-LANE_SIZE, %rbx
	check_door LANE_DOORS, %rbx
	mov	DOOR_PARTY(%r13), %r12d
	mov	LANE_KNOWN_OPEN(%rbx), %eax
	bt	%r12d, %eax
	jnc	.Lopen_lane

.Lpause:
	mov	LANE_TOP(%rbx), %rax
	mov	LANE_DEPTH(%rbx), %r10
	mov	LANE_FRAME(%rbx), %r11
	mov	HIVE_LANE_DATA_SP(%rbx), %rdx
	mov	%rax, PAUSE_OUTER(%rsp)
	mov	%r10, PAUSE_DEPTH(%rsp)
	mov	%r11, PAUSE_FRAME(%rsp)
	mov	%rdx, PAUSE_DATA_SP(%rsp)
	mov	%r13, PAUSE_DOOR(%rsp)
	mov	%r15, PAUSE_MESSAGE(%rsp)
	mov	%r11, %rbp
	message_size
	test	%r12d, %r12d
	jnz	.Lcall_domain

	// The host's copy goes on its stack, above the lane to come back to.
.Lcall_out:
	sub	%r9, %r10
	lea	-16(%r10), %r11
	mov	%r11, PAUSE_CALLEE_DEPTH(%rsp)
	add	$16, %r9
	check_public %r11
	mov	%rsp, LANE_TOP(%rbx)
	mov	%r11, LANE_DEPTH(%rbx)
	copy	%r10, %r15, DOOR_SIZES(%r13)
	mov	%rbx, (%r11)
	clear_as_domain_leaves
	clear	eax, ecx, edx, r15d
	mov	LANE_DEPTH(%rbx), %rsp
	leave_for_host
	lea	16(%rsp), %rdi
	mov	%r14, %rsi
	call_for_debugger .Lcalled_out
	lea	16(%rsp), %rdi
	jmp	hive_pku_resume

	// The host's stack ends somewhere, as it would for the plain build.
.Lcall_domain:
	cmp	$HIVE_MAILBOX_SIZE, %r9d
	ja	__hive_grow
	lea	-16(%r10), %r14
	cmpb	$0, (%r14)
	mov	%r14, PAUSE_CALLEE_DEPTH(%rsp)
	mov	%rsp, LANE_TOP(%rbx)
	lea	HIVE_MAILBOX(%rbx), %r10
	copy	%r10, %r15, DOOR_SIZES(%r13)
	clear_as_domain_leaves
	clear	eax, ecx, edx, r12d
	mov	%r14, %rsp
	jmp	.Lrelay

.Lopen_lane:
	mov	$HIVE_REQUEST_OPEN_LANE, %edi
	mov	%rbx, %rsi
	shr	$HIVE_THREAD_BITS, %rsi
	and	$HIVE_MAX_THREADS - 1, %esi
	mov	%r12d, %edx
	call	__hive_request
	bts	%r12d, LANE_KNOWN_OPEN(%rbx)
	test	%rax, %rax
	jz	.Lpause
	trap	HIVE_TRAP_NO_RESOURCES
end __hive_cross

//===-- Mail between domains ----------------------------------------------===//

// The mailbox holds a call through door r13, or if r12 is a party, the reply to
// it. sp is the callee's depth, and nothing is stored there.
function hive_pku_relay
	describe_saved_registers
.Lrelay:
	mov	%r13, LANE_MAIL_DOOR(%rbx)
	mov	%r12, LANE_MAIL_PARTY(%rbx)
	wait_for %rbx, CLAIM_SENDING
	become_trusted hive_pku_bad_door
	check_lane hive_pku_bad_door
	claim	%rbx, CLAIM_SENDING, hive_pku_bad_door
	mov	LANE_MAIL_DOOR(%rbx), %r13
	movabs	$HIVE_THREADS, %rdx
	check_door STATE_DOORS, %rdx
	message_size
	cmp	$HIVE_MAILBOX_SIZE, %r9d
	ja	hive_pku_bad_door

	// r10 is who gets it, r12 the caller or 0 for a reply, and r9 its size.
	mov	DOOR_PARTY(%r13), %r10d
	mov	DOOR_SIZES(%r13), %r9d
	mov	%ecx, %r12d
	mov	LANE_MAIL_PARTY(%rbx), %eax
	and	$PARTY_MASK, %eax
	jz	1f
	cmp	%r10d, %ecx
	jne	hive_pku_bad_return
	mov	%eax, %r10d
	mov	DOOR_RESULT_SIZE(%r13), %r9d
	clear	r12d
1:	test	%r10d, %r10d
	jz	hive_pku_bad_door
	mov	%rbx, %r14
	and	$-(1 << HIVE_THREAD_BITS), %rbx
	mov	%r10, %rax
	shl	$HIVE_LANE_BITS, %rax
	or	%rax, %rbx
	cmp	%rbx, %r14
	je	2f
	claim	%rbx, CLAIM_FREE, hive_pku_bad_return

	// No register sees the message.
2:	lea	HIVE_MAILBOX(%r14), %rsi
	lea	HIVE_MAILBOX(%rbx), %rdi
	mov	%r9d, %ecx
	cld
	rep movsb
	mov	HIVE_LANE_ERRNO(%r14), %eax
	mov	%eax, HIVE_LANE_ERRNO(%rbx)
	mov	%r13, LANE_MAIL_DOOR(%rbx)
	mov	%r12, LANE_MAIL_PARTY(%rbx)
	wait_for %r14, CLAIM_FREE
	wait_for %rbx, CLAIM_RECEIVING
	mov	%r10d, %ecx
	become_domain hive_pku_bad_door
	cld
	claim	%rbx, CLAIM_RECEIVING, hive_pku_bad_door
	mov	LANE_MAIL_DOOR(%rbx), %r13
	mov	LANE_MAIL_PARTY(%rbx), %r12
	lea	HIVE_MAILBOX(%rbx), %r15
	mov	%rsp, %r14
	test	%r12d, %r12d
	jz	.Lcontinue
	jmp	hive_pku_run_mail
end hive_pku_relay

function hive_pku_run_mail
	describe_saved_registers
	start_call 3f
	message_size
	take_message
	pushq	LANE_DEPTH(%rbx)		// For debuggers, and twice to align sp.
	pushq	LANE_DEPTH(%rbx)
	if_alerted .Lalerted_mail
.Lrun_mail:
	clear	eax, ecx, edx, esi, r8d, r9d, r10d
	call_for_debugger .Lran_mail
	copy	%r15, %r14, DOOR_RESULT_SIZE(%r13)
	clear_as_domain_leaves
	clear	eax, ecx, edx
	mov	LANE_DEPTH(%rbx), %rsp
	jmp	.Lrelay
3:	drop_pause
	jmp	hive_pku_run_mail
.Lalerted_mail:
	arrive	0, 0
	jmp	.Lrun_mail
end hive_pku_run_mail

//===-- The host ends a call out: rdi message -----------------------------===//

function hive_pku_resume
	describe_saved_registers
	mov	%rdi, %r15
	mov	-16(%rdi), %rbx
	party_of %rbx, %rcx
	load_host_errno
	clear_as_host_leaves
	become_domain hive_pku_bad_return
	cld
	claim	%rbx, CLAIM_FREE, hive_pku_bad_return
	clear_avx512
	mov	%r12d, HIVE_LANE_ERRNO(%rbx)
	lea	-16(%r15), %r14
	clear	r13d

	// r14 is the callee's depth, and r13 its door or 0 for a call out.
.Lcontinue:
	mov	LANE_TOP(%rbx), %rsi
.Lfind_pause:
	cmp	%r14, PAUSE_DEPTH(%rsi)
	jb	.Lskip_pause
	cmp	%r14, PAUSE_CALLEE_DEPTH(%rsi)
	jne	hive_pku_bad_return
	mov	PAUSE_DOOR(%rsi), %r9
	clear	eax
	cmpq	$HIVE_HOST_PARTY, DOOR_PARTY(%r9)
	cmovne	%r9, %rax
	cmp	%rax, %r13
	jne	hive_pku_bad_return

	mov	%r14, LANE_DEPTH(%rbx)
	mov	%rsi, %rsp
	lea	PAUSE_REGISTERS + 40(%rsp), %rbp
	mov	PAUSE_MESSAGE(%rsp), %rdi
	copy	%rdi, %r15, DOOR_RESULT_SIZE(%r9)
	mov	PAUSE_DEPTH(%rsp), %rax
	mov	PAUSE_FRAME(%rsp), %rcx
	mov	PAUSE_DATA_SP(%rsp), %rdx
	mov	PAUSE_OUTER(%rsp), %rsi
	mov	%rcx, LANE_FRAME(%rbx)
	mov	%rax, LANE_DEPTH(%rbx)
	mov	%rdx, HIVE_LANE_DATA_SP(%rbx)
	mov	%rsi, LANE_TOP(%rbx)
	if_alerted .Lalerted_return
.Lreturn:
	clear	eax, ecx, edx, esi, edi, r8d, r9d, r10d
	add	$PAUSE_REGISTERS, %rsp
	restore_registers_and ret

.Lalerted_return:
	arrive	PAUSE_REGISTERS, 1
	jmp	.Lreturn

.Lskip_pause:
	drop_pause
	jmp	.Lfind_pause
end hive_pku_resume

// The end of __hive_enter, for the host alone: rdi its sp.
function hive_pku_leave
	lea	GATE_FRAME_SIZE(%rdi), %rbp
	describe_saved_registers
	lea	8(%rdi), %rsp
	restore_registers_and ret
end hive_pku_leave

//===-- Refusals, with whatever rights and stack there are ----------------===//

.macro refusal name, reason
function \name
	describe_saved_registers
	trap	\reason
end \name
.endm

	refusal	hive_pku_bad_door, HIVE_TRAP_BAD_DOOR
	refusal	hive_pku_bad_return, HIVE_TRAP_BAD_RETURN
	refusal	hive_pku_bad_pointer, HIVE_TRAP_BAD_POINTER

// Data stacks are mapped whole, so a prologue calls this only past the end.
function __hive_grow
	trap	HIVE_TRAP_STACK_OVERFLOW
end __hive_grow

// A guard has found that the running instance does not own address rdi. Transfer
// buffers are the only public part of the arena, and keys say which are. They are
// all that a sandbox may write of the host's.
function __hive_refuse
	movabs	$-HIVE_TRANSFERS, %r11
	add	%rdi, %r11
	shr	$HIVE_TRANSFER_BITS, %r11
	jnz	1f
	ret
1:	trap	HIVE_TRAP_OUTSIDE_INSTANCE
end __hive_refuse

#include "debug_frame.inc"

// PKRU for each party. The first and last are no domain, and get nothing.
	.section .rodata
	.globl	hive_pku_rights
	.hidden	hive_pku_rights
	.p2align 6
hive_pku_rights:
	.long	HIVE_HOST_RIGHTS
	.irp	party, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
	.long	HIVE_HOST_RIGHTS & ~(1 << (2 * \party))
	.endr
	.long	HIVE_HOST_RIGHTS

/* Doors lie among the program's variables until start-up seals them. Code that
 * is not position-independent has read-only ones, which would split the
 * segment. */
	.section HIVE_DOOR_SECTION, "aw", @progbits
