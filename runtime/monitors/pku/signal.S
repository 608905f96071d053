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

// The kernel starts a handler with the host's rights, clean vectors, and sp one
// word below the frame.
function hive_pku_signal
	.cfi_undefined %rip
	become_trusted hive_pku_bad_door
	add	$8, %rsp
	clear	ebx, ebp, r12d, r13d, r14d, r15d
	mov	%rsp, %rdi
	cld
	call	hive_pku_signal_arrived
	jmp	.Lsigreturn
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
	cld
	call	hive_signal_handled
	jmp	.Lsigreturn
end hive_pku_resume_signal
