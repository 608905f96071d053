// What the pku monitor's assembly files share.
//
// Anyone can jump to a wrpkru, with anything in the registers. So each is in one
// of the three macros below, which go on only if the value that it wrote is the
// one that the following code is meant to run with.

#include "lanes.h"

#include <sys/syscall.h>

#define LANE_SIZE (1 << HIVE_LANE_BITS)
#define PARTY_MASK HIVE_TRUSTED_PARTY
// Lanes are numbered by their addresses. Those of area 0 belong to no thread.
#define AREA_0_LANE (HIVE_THREADS >> HIVE_LANE_BITS)
#define FIRST_LANE (AREA_0_LANE + 16)
#define LANE_COUNT ((HIVE_MAX_THREADS - 1) * 16)

.macro function name
	.globl	\name
	.hidden	\name
	.type	\name, @function
	.p2align 4
\name:
	.cfi_startproc
.endm

.macro end name
	.cfi_endproc
	.size	\name, . - \name
.endm

.macro trap reason
	int3
	nopl	HIVE_TRAP_BASE + \reason(%rax)
	ud2
.endm

.macro clear registers:vararg
	.irp	r, \registers
	xor	%\r, %\r
	.endr
.endm

// Uses rax, rcx and rdx. The next two use r8 as well.
.macro become_host refused
	mov	$HIVE_HOST_RIGHTS, %eax
	clear	ecx, edx
	wrpkru
	cmp	$HIVE_HOST_RIGHTS, %eax
	jne	\refused
.endm

// In 32-bit mode a check would decode as something else. There, this is ud2.
.macro require_64_bits
	movabs	$0x0b0f00000000, %r8
.endm

.macro become_trusted refused
	clear	eax, ecx, edx
	wrpkru
	require_64_bits
	test	%eax, %eax
	jnz	\refused
.endm

// Takes the rights of the domain whose lane is rbx, and whose party is ecx. That
// is checked afresh, and is in ecx again afterwards. Uses r9.
.macro become_domain refused
	lea	hive_pku_rights(%rip), %r9
	mov	(%r9, %rcx, 4), %eax
	clear	ecx, edx
	wrpkru
	require_64_bits
	check_lane \refused
	lea	hive_pku_rights(%rip), %r9
	cmp	(%r9, %rcx, 4), %eax
	jne	\refused
.endm

// Goes on if rbx is the start of some thread's lane, with its party in ecx.
// Rotating makes a misaligned address a huge number.
.macro check_lane refused
	mov	%rbx, %rcx
	ror	$HIVE_LANE_BITS, %rcx
	sub	$FIRST_LANE, %rcx
	cmp	$LANE_COUNT, %rcx
	jae	\refused
	and	$PARTY_MASK, %ecx
	jz	\refused
.endm

.macro party_of lane, party
	mov	\lane, \party
	shr	$HIVE_LANE_BITS, \party
	and	$PARTY_MASK, \party
.endm

// Takes a lane if it is this thread's and waits for `state`. Uses rax and rdx.
.macro claim lane, state, refused
	rdfsbase %rax
	lea	\state(, %rax, 8), %rax
	clear	edx
	lock cmpxchg %rdx, LANE_CLAIM(\lane)
	jne	\refused
.endm

// Lets go of a lane. Uses rax.
.macro wait_for lane, state
	mov	LANE_OWNER(\lane), %rax
	add	$\state, %rax
	mov	%rax, LANE_CLAIM(\lane)
.endm

// A frame that is described from rbp, so that sp is free to change stacks.
.macro save_registers
	push	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	mov	%rsp, %rbp
	.irp	r, rbx, r12, r13, r14, r15
	push	%\r
	.endr
	describe_saved_registers
.endm

.macro describe_saved_registers
	.cfi_def_cfa %rbp, 16
	.cfi_offset %rbp, -16
	.cfi_offset %rbx, -24
	.cfi_offset %r12, -32
	.cfi_offset %r13, -40
	.cfi_offset %r14, -48
	.cfi_offset %r15, -56
.endm

// sp is at the last register that was saved.
.macro restore_registers_and exit:vararg
	.cfi_remember_state
	.irp	r, r15, r14, r13, r12, rbx, rbp
	pop	%\r
	.endr
	.cfi_def_cfa %rsp, 8
	.irp	r, r15, r14, r13, r12, rbx, rbp
	.cfi_restore %\r
	.endr
	\exit
	.cfi_restore_state
.endm

	.section .note.GNU-stack, "", @progbits
	.text
