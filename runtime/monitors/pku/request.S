// The gates for requests: rdi request, rsi and rdx its arguments.
//
// Requests are rare, so they take turns on one
// protected stack, with signals blocked. The lock holds a process id: the child
// of a fork then sees that the holder is not among its threads. The stack's top
// word remembers that id, until a fork wipes the stack.
//
// Within a gate: r12 to r14 the request and its arguments, r15 who asks.

#include "macros.inc"

#define SIG_SETMASK 2
#define FUTEX_WAIT_PRIVATE 128
#define FUTEX_WAKE_PRIVATE 129
#define PROCESS_ID (HIVE_CONTROL_TOP - 8)

.macro futex operation, state, value
	lea	STATE_LOCK(\state), %rdi
	mov	$\operation, %esi
	mov	\value, %edx
	clear	r10d
	mov	$SYS_futex, %eax
	syscall
.endm

// The word at sp is both the new mask and the old one.
.macro swap_signal_mask
	mov	$SYS_rt_sigprocmask, %eax
	mov	$SIG_SETMASK, %edi
	mov	%rsp, %rsi
	mov	%rsp, %rdx
	mov	$8, %r10d
	syscall
.endm

.macro begin_request
	save_registers
	push	$-1
	mov	%rdi, %r12
	mov	%rsi, %r13
	mov	%rdx, %r14
.endm

// Returns r12. Trusted C leaves the vectors alone.
.macro end_request
	mov	%r12, %rax
	clear	ecx, edx, esi, edi, r8d, r9d, r10d, r11d
	add	$8, %rsp
	restore_registers_and ret
.endm

// Leaves the result in r12. It does not use the caller's stack.
.macro serve
	movabs	$HIVE_THREADS, %r9
	mov	PROCESS_ID(%r9), %r8
	test	%r8, %r8
	jnz	1f
	mov	$SYS_getpid, %eax
	syscall
	mov	%rax, %r8
	mov	%rax, PROCESS_ID(%r9)
1:	mov	%r8, %rax
	xchg	%rax, STATE_LOCK(%r9)
	cmp	%rax, %r8
	jne	2f
	lock incl STATE_WAITERS(%r9)
	futex	FUTEX_WAIT_PRIVATE, %r9, %r8d
	lock decl STATE_WAITERS(%r9)
	jmp	1b
2:	mov	%r12, %rdi
	mov	%r13, %rsi
	mov	%r14, %rdx
	mov	%r15d, %ecx
	mov	%r9, %r13
	mov	%rsp, %r14
	lea	PROCESS_ID - 8(%r9), %rsp
	cld
	call	hive_pku_serve
	mov	%rax, %r12
	mov	%r14, %rsp
	clear	eax
	xchg	%rax, STATE_LOCK(%r13)
	cmpl	$0, STATE_WAITERS(%r13)
	je	3f
	futex	FUTEX_WAKE_PRIVATE, %r13, $1
3:
.endm

function hive_pku_host_request
	begin_request
	swap_signal_mask
	become_trusted hive_pku_bad_door
	mov	$HIVE_HOST_PARTY, %r15d
	serve
	become_host hive_pku_bad_return
	swap_signal_mask
	end_request
end hive_pku_host_request

// Its callers have the rights already, and have signals blocked.
function hive_pku_trusted_request
	begin_request
	mov	$HIVE_TRUSTED_PARTY, %r15d
	serve
	end_request
end hive_pku_trusted_request

// A domain's request and its answer pass through the lane, which vouches for
// them. A change of instance needs no rights but the domain's.
function __hive_request
	mov	%rsp, %rcx
	and	$-LANE_SIZE, %rcx
	add	$HIVE_LANE_POST, %rcx
	cmp	$HIVE_SWITCH_ENTER, %rdi
	jae	hive_switch
	begin_request
	swap_signal_mask
	mov	%rsp, %rbx
	and	$-LANE_SIZE, %rbx
	mov	%r12, LANE_REQUEST(%rbx)
	mov	%r13, LANE_REQUEST + 8(%rbx)
	mov	%r14, LANE_REQUEST + 16(%rbx)
	mov	%rsp, LANE_REQUEST_SP(%rbx)
	wait_for %rbx, CLAIM_ASKING

	become_trusted hive_pku_bad_door
	check_lane hive_pku_bad_door
	claim	%rbx, CLAIM_ASKING, hive_pku_bad_door
	mov	LANE_REQUEST(%rbx), %r12
	mov	LANE_REQUEST + 8(%rbx), %r13
	mov	LANE_REQUEST + 16(%rbx), %r14
	mov	%ecx, %r15d
	serve
	mov	%r12, LANE_REQUEST(%rbx)
	wait_for %rbx, CLAIM_ANSWERED

	mov	%r15d, %ecx
	become_domain hive_pku_bad_return
	claim	%rbx, CLAIM_ANSWERED, hive_pku_bad_return
	mov	LANE_REQUEST_SP(%rbx), %rsp
	mov	LANE_REQUEST(%rbx), %r12
	swap_signal_mask
	end_request
end __hive_request
