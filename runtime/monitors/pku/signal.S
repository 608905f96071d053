// The ways into and out of a signal. All signals are blocked throughout.

#include "macros.inc"
#include "runtime/core/dwarf.h"

// Where a context has its general registers, and the index of sp among them.
#define CONTEXT_REGISTERS 40
#define CONTEXT_SP 15

#define DW_OP_breg_rsp (DW_OP_breg0 + 7)
#define LEB128(value) 0x80 | ((value) & 0x7f), (value) >> 7

// Tells unwinders that sp is at a context. Cancellation unwinds through one.
.macro describe_context
	.cfi_signal_frame
	.cfi_escape DW_CFA_def_cfa_expression, 4, DW_OP_breg_rsp, \
		LEB128(CONTEXT_REGISTERS + 8 * CONTEXT_SP), DW_OP_deref
	.set	.Loffset, CONTEXT_REGISTERS
	// DWARF's number for each, in the kernel's order.
	.irp	number, 8, 9, 10, 11, 12, 13, 14, 15, 5, 4, 6, 3, 1, 0, 2, 7, 16
	.cfi_escape DW_CFA_expression, \number, 3, DW_OP_breg_rsp, LEB128(.Loffset)
	.set	.Loffset, .Loffset + 8
	.endr
.endm

// More than trusted code reads of a frame before it has checked the frame's end.
#define FRAME_START_SIZE 0x800

// Anyone can jump to a wrpkru, so sp may not be the kernel's choice. Goes on if
// it is well clear of private memory, or where the kernel puts this thread's
// frames: on its active record's signal stack, or the control stack of a lane
// that it is running in. Uses rax, rbx, rcx and rdx.
.macro check_signal_stack refused
	lea	-HIVE_SIGNAL_PATH_ROOM(%rsp), %rax
	lea	FRAME_START_SIZE(%rsp), %rdx
	movabs	$HIVE_THREADS, %rbx
	cmp	STATE_VARIABLES(%rbx), %rdx
	jbe	1f
	cmp	STATE_VARIABLES + 8(%rbx), %rax
	jb	\refused
1:	shr	$HIVE_ARENA_BITS, %rax
	shr	$HIVE_ARENA_BITS, %rdx
	cmp	$HIVE_ARENA >> HIVE_ARENA_BITS, %rax
	je	2f
	cmp	$HIVE_ARENA >> HIVE_ARENA_BITS, %rdx
	jne	3f

2:	mov	%rsp, %rbx
	and	$-LANE_SIZE, %rbx
	check_lane \refused
	mov	%rsp, %rdx
	and	$-(1 << HIVE_THREAD_BITS), %rdx
	rdfsbase %rax
	cmp	THREAD_OWNER(%rdx), %rax
	jne	\refused
	cmpq	$0, THREAD_SIGNAL_FRAME(%rdx)
	jne	\refused
	cmp	$HIVE_TRUSTED_PARTY, %ecx	// That lane has only the signal stack.
	je	3f
	lea	-HIVE_CONTROL_FLOOR(%rsp), %rax
	sub	%rbx, %rax
	cmp	$HIVE_CONTROL_TOP - HIVE_CONTROL_FLOOR, %rax
	jae	\refused
	cmpq	$0, LANE_CLAIM(%rbx)
	jne	\refused
3:
.endm

// The kernel starts a handler with the host's rights, clean vectors, and sp one
// word below the frame.
function hive_pku_signal
	.cfi_undefined %rip
	become_trusted hive_pku_bad_door
	check_signal_stack .Lbad_stack
	movq	$0, (%rsp)			// The kernel leaves alignment checks on.
	popfq
	clear	ebx, ebp, r12d, r13d, r14d, r15d
	mov	%rsp, %rdi
	call	hive_pku_signal_arrived
	jmp	.Lsigreturn
	// The trap's own frame must not go there either.
.Lbad_stack:
	clear	esp
	jmp	hive_pku_bad_door
end hive_pku_signal

// rdi, rsi and rdx are the arguments, rcx the function and r8 its stack.
function hive_pku_run_host
	describe_context
	mov	%r8, %rsp
	mov	%rdx, %r8
	mov	%rcx, %r11
	clear	ebx, ebp, r9d, r10d, r12d, r13d, r14d, r15d
	become_host hive_pku_bad_return
	mov	%r8, %rdx
	call	*%r11
.Lsigreturn:
	mov	$SYS_rt_sigreturn, %eax
	syscall
	ud2
end hive_pku_run_host

// rdi is a thread number. Only its owner gets its context, and only once. rsi is
// the signal mask.
function hive_pku_resume_signal
	.cfi_undefined %rip
	become_trusted hive_pku_bad_return
	and	$HIVE_MAX_THREADS - 1, %edi
	jz	hive_pku_bad_return
	shl	$HIVE_THREAD_BITS, %rdi
	movabs	$HIVE_THREADS, %rdx
	add	%rdi, %rdx
	rdfsbase %r8
	cmp	THREAD_OWNER(%rdx), %r8
	jne	hive_pku_bad_return
	clear	edi
	xchg	%rdi, THREAD_SIGNAL_FRAME(%rdx)
	cmp	$NO_SIGNAL_FRAME, %rdi
	jbe	hive_pku_bad_return
	mov	%rdi, %rsp
	pushq	$0
	popfq
	call	hive_signal_handled
	jmp	.Lsigreturn
end hive_pku_resume_signal
