// The steps that gates.S builds its gates from. It says what the registers hold.

#define DOOR_THUNK 0
#define DOOR_RESULT_SIZE (DOOR_SIZES + 4)

// Goes on if r13 is in the table of doors, whose start and length are at
// `table`. Rotating makes a misaligned offset a huge id. Uses rax.
.macro check_door table, base
	mov	%r13, %rax
	sub	\table(\base), %rax
	ror	$HIVE_DOOR_SHIFT, %rax
	cmp	\table + 8(\base), %rax
	jae	hive_pku_bad_door
.endm

// Puts the larger of the door's two sizes in r9.
.macro message_size
	mov	DOOR_SIZES(%r13), %r9d
	cmp	DOOR_RESULT_SIZE(%r13), %r9d
	cmovb	DOOR_RESULT_SIZE(%r13), %r9d
.endm

// Goes on if the r9 bytes at `start` are neither in the arena nor among the
// domain's variables. Any other domain's would fault. Uses rax and rdx.
.macro check_public start
	lea	(\start, %r9), %rdx
	cmp	LANE_VARIABLES(%rbx), %rdx
	jbe	1f
	cmp	LANE_VARIABLES + 8(%rbx), \start
	jl	hive_pku_bad_pointer		// Signed, in case the range wraps.
1:	mov	\start, %rax
	shr	$HIVE_ARENA_BITS, %rax
	shr	$HIVE_ARENA_BITS, %rdx
	cmp	$HIVE_ARENA >> HIVE_ARENA_BITS, %rax
	je	hive_pku_bad_pointer
	cmp	$HIVE_ARENA >> HIVE_ARENA_BITS, %rdx
	je	hive_pku_bad_pointer
.endm

// From the top down, so that a stack's guard is met first. By words, which the
// stores that have just written them can forward. Uses rax, rcx and rdx.
.macro copy to, from, size
	mov	\size, %ecx
	test	%ecx, %ecx
	jz	2f
1:	mov	-8(\from, %rcx), %rax
	mov	-16(\from, %rcx), %rdx
	mov	%rax, -8(\to, %rcx)
	mov	%rdx, -16(\to, %rcx)
	sub	$16, %ecx
	ja	1b
2:
.endm

.macro clear_vectors
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	vxorps	%xmm\n, %xmm\n, %xmm\n
	.endr
.endm

// `avx512` is 1 or 0 where that is known already.
.macro clear_avx512 avx512=-1
	.if	\avx512 < 0
	cmpb	$0, LANE_HAS_AVX512(%rbx)
	je	1f
	.endif
	.if	\avx512
	.irp	n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
	vpxord	%xmm\n, %xmm\n, %xmm\n
	.endr
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7
	kxorw	%k\n, %k\n, %k\n
	.endr
	.endif
1:
.endm

// A popped x87 register keeps its value, which MMX can read, and so can clear.
.macro clear_as_domain_leaves avx512=-1
	clear_vectors
	clear_avx512 \avx512
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7
	pxor	%mm\n, %mm\n
	.endr
	emms
	clear	esi, edi, r8d, r9d, r10d, r11d
.endm

// A host that jumps past this gives away only its own registers.
.macro clear_as_host_leaves
	clear_vectors
	clear	r10d, r11d
.endm

// Calls the thunk, with rules of its own that debug_frame.inc overrides. Where two
// cover a return address, gdb takes the one that starts first.
.macro call_for_debugger label
	.cfi_endproc
	.byte	0x41				// call *DOOR_THUNK(%r13)
	.cfi_startproc
	describe_saved_registers
	.byte	0xff, 0x55, DOOR_THUNK
\label:
	nop
	.cfi_endproc
	.cfi_startproc
	describe_saved_registers
.endm

// Forgets the top pause, rsi, and the sites in its frames. Uses rax and rdx.
.macro drop_pause
	mov	PAUSE_OUTER(%rsi), %rsi
	drop_saves %rbx, %rsi
	mov	HIVE_LANE_SITES(%rbx), %eax
1:	lea	LANE_SIZE(%rbx), %rdx
	sub	%rax, %rdx
	cmp	PAUSE_DATA_SP(%rsi), %rdx
	jae	2f
	mov	(%rdx), %eax
	jmp	1b
2:	mov	%eax, HIVE_LANE_SITES(%rbx)
	mov	%rsi, LANE_TOP(%rbx)
.endm

.macro load_host_errno
	mov	__hive_errno_offset(%rip), %rax
	mov	%fs:(%rax), %r12d
.endm

// Lets go of the lane, which sp has left, and takes errno to the host.
.macro leave_for_host
	mov	HIVE_LANE_ERRNO(%rbx), %r12d
	wait_for %rbx, CLAIM_FREE
	become_host hive_pku_bad_return
	mov	__hive_errno_offset(%rip), %rax
	mov	%r12d, %fs:(%rax)
.endm

// Starts a call in the lane, whose depth is sp. Leaves in rsi and r14 where its
// control and data stacks start.
.macro start_call abandoned
	mov	LANE_TOP(%rbx), %rsi
	cmp	%rsp, PAUSE_DEPTH(%rsi)
	jbe	\abandoned
	mov	%rsp, LANE_DEPTH(%rbx)
	mov	%rbp, LANE_FRAME(%rbx)
	mov	PAUSE_DATA_SP(%rsi), %r14
.endm

// Moves to the lane's stacks, with the r9 bytes of message r15.
.macro take_message
	sub	%r9, %r14
	mov	%r14, HIVE_LANE_DATA_SP(%rbx)
	mov	%rsi, %rsp
	cmp	HIVE_LANE_DATA_LIMIT(%rbx), %r14
	jb	__hive_grow
	copy	%r14, %r15, DOOR_SIZES(%r13)
	mov	%r14, %rdi
.endm

// Once sp is on the lane's stack, and before the domain's code runs.
.macro if_alerted target
	cmpb	$0, LANE_IS_ALERTED(%rbx)
	jne	\target
.endm

// Keeps rdi, and the registers that a call does.
.macro arrive sp, is_return
	lea	\sp(%rsp), %rax
	push	%rdi
	push	%rdi
	mov	%rax, %rdi
	mov	$\is_return, %esi
	call	hive_arrive
	pop	%rdi
	pop	%rdi
	clear	r10d, r11d
.endm

.macro call_thunk avx512=-1
	clear_avx512 \avx512
	clear	eax, ecx, edx, esi, r8d, r9d
	call	*DOOR_THUNK(%r13)
.endm

.macro return_to_host avx512=-1
	clear_as_domain_leaves \avx512
	clear	eax, ecx, edx
	mov	LANE_DEPTH(%rbx), %rsp
	leave_for_host
	add	$8, %rsp
	restore_registers_and ret
.endm

// After a wrpkru the pipeline is empty, and each taken branch shows. A call with
// nothing to copy needs none.
.macro run_without_message avx512
	mov	%r14, HIVE_LANE_DATA_SP(%rbx)
	mov	%rsi, %rsp
	clear	edi, r15d
	if_alerted .Lalerted_entry
	call_thunk \avx512
	return_to_host \avx512
.endm
