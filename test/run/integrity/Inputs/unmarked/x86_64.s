	.file	"source.c"

	.section	.hive.record,"",@progbits
	.ascii	"{\"version\":1,\"file\":\"source.c\",\"masks\":\"tuned\",\"host_code\":\"plain\",\"domains\":[{\"name\":\"1\",\"flags\":0}],\"symbols\":[{\"name\":\"try_with\",\"role\":\"fun\",\"domain\":\"1\",\"defined\":true,\"weak\":false,\"at\":\"source.c:12:16\"}],\"uses\":[{\"name\":\"_setjmp\",\"from\":\"1\"},{\"name\":\"longjmp\",\"from\":\"1\"}],\"helpers\":[]}\n"
	.text

	.section	.hive.summary,"",@progbits
	.ascii	"{\"version\":1,\"file\":\"source.c\",\"functions\":[{\"name\":\"try_with\",\"domain\":\"1\",\"entry\":false,\"static\":false,\"indirect\":1,\"calls\":[]},{\"name\":\"fail\",\"domain\":\"1\",\"entry\":false,\"static\":true,\"indirect\":0,\"calls\":[{\"name\":\"longjmp\",\"sites\":1}]}],\"pointers\":[]}\n"
	.text



	.section	.text.hive.1.try_with,"ax",@progbits
	.globl	try_with
	.p2align	4
	.type	try_with,@function
try_with:
	.cfi_startproc
	.asciz	"I\211\343I\301\353,A\203\373\002t\b\314\017\037\200\000H\000"
	pushq	%rbp
	.cfi_def_cfa_offset 16
	pushq	%r14
	.cfi_def_cfa_offset 24
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset %rbx, -32
	.cfi_offset %r14, -24
	.cfi_offset %rbp, -16
	movq	%rsp, %rax
	andq	$-33554432, %rax
	movq	$-256, %rbx
	addq	(%rax), %rbx
	cmpq	8(%rax), %rbx
	jb	.LBB0_8
	movq	%rdi, %r14
	movq	%rbx, (%rax)
	movl	$1, %esi
	movq	%rbx, %rdi
	callq	__hive_open_sites.hive.1
	leaq	on_error(%rip), %rsi
	movq	%rbx, %rdi
	xorl	%edx, %edx
	callq	__hive_setjmp.hive.1
	movl	$1, %ebp
	testl	%eax, %eax
	jne	.LBB0_7
	leaq	__hive_window.hive.1(%rip), %rax
	cmpq	%rax, %r14
	jb	.LBB0_5
	leaq	__hive_window_end.hive.1(%rip), %rax
	cmpq	%rax, %r14
	jae	.LBB0_5
	leaq	fail(%rip), %rdi
	callq	*%r14
.LBB0_6:
	xorl	%ebp, %ebp
.LBB0_7:
	movq	%rbx, %rdi
	callq	__hive_close_sites.hive.1
	movq	%rsp, %rax
	andq	$-33554432, %rax
	addq	$256, %rbx
	movq	%rbx, (%rax)
	movl	%ebp, %eax
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	retq
.LBB0_5:
	.cfi_def_cfa_offset 32
	leaq	fail(%rip), %rdi
	movq	%r14, %rsi
	callq	__hive_router.1.hive.1
	jmp	.LBB0_6
.LBB0_8:
	movq	%rbx, %rdi
	callq	__hive_grow@PLT
.Lfunc_end0:
	.size	try_with, .Lfunc_end0-try_with
	.cfi_endproc

	.section	.text.hive.1.fail,"ax",@progbits
	.p2align	4
	.type	fail,@function
fail:
	.cfi_startproc
	.asciz	"I\211\343I\301\353,A\203\373\002t\b\314\017\037\200\000H\000"
	pushq	%rax
	.cfi_def_cfa_offset 16
	movl	%edi, %esi
	leaq	on_error(%rip), %rdi
	callq	longjmp.hive.1
.Lfunc_end1:
	.size	fail, .Lfunc_end1-fail
	.cfi_endproc

	.section	.text.hive.1.__hive_router.1,"ax",@progbits
	.p2align	4
	.type	__hive_router.1.hive.1,@function
__hive_router.1.hive.1:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	pushq	%r14
	.cfi_def_cfa_offset 24
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset %rbx, -32
	.cfi_offset %r14, -24
	.cfi_offset %r15, -16
	movq	%rsp, %rax
	andq	$-33554432, %rax
	movq	(%rax), %rbx
	addq	$-16, %rbx
	cmpq	8(%rax), %rbx
	jb	.LBB2_5
	movq	%rsi, %r14
	movq	%rdi, %r15
	movq	%rbx, (%rax)
	movq	%rsi, %rdi
	callq	__hive_route.hive.1
	leaq	__hive_window.hive.1(%rip), %rcx
	cmpq	%rcx, %rax
	setb	%cl
	leaq	__hive_window_end.hive.1(%rip), %rdx
	cmpq	%rdx, %rax
	setae	%dl
	orb	%cl, %dl
	jne	.LBB2_4
	movq	%r15, %rdi
	callq	*%rax
	movq	%rsp, %rcx
	jmp	.LBB2_3
.LBB2_4:
	testq	%rax, %rax
	leaq	"__hive_call_out.1.hive-door"(%rip), %rcx
	cmoveq	%rcx, %rax
	movabsq	$68719476752, %rdx
	cmpq	%rdx, 16(%rax)
	cmovneq	%rcx, %rax
	xorps	%xmm0, %xmm0
	movaps	%xmm0, (%rbx)
	movq	%r15, (%rbx)
	movq	%rax, %rdi
	movq	%rbx, %rsi
	movq	%r14, %rdx
	callq	__hive_cross
	movq	%rsp, %rcx
	movl	(%rbx), %eax
.LBB2_3:
	andq	$-33554432, %rcx
	addq	$16, %rbx
	movq	%rbx, (%rcx)
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	retq
.LBB2_5:
	.cfi_def_cfa_offset 32
	movq	%rbx, %rdi
	callq	__hive_grow@PLT
.Lfunc_end2:
	.size	__hive_router.1.hive.1, .Lfunc_end2-__hive_router.1.hive.1
	.cfi_endproc

	.text
	.p2align	4
	.type	__hive_call_out.1.thunk,@function
__hive_call_out.1.thunk:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset %rbx, -16
	movq	%rdi, %rbx
	movq	(%rdi), %rdi
	callq	*%rsi
	movl	%eax, %eax
	movq	%rax, (%rbx)
	movq	$0, 8(%rbx)
	popq	%rbx
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end3:
	.size	__hive_call_out.1.thunk, .Lfunc_end3-__hive_call_out.1.thunk
	.cfi_endproc

	.section	.text.hive.1.longjmp,"ax",@progbits
	.hidden	longjmp.hive.1
	.weak	longjmp.hive.1
	.p2align	4
	.type	longjmp.hive.1,@function
longjmp.hive.1:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset %rbx, -16
	movq	%rsp, %rax
	andq	$-33554432, %rax
	movq	(%rax), %rbx
	addq	$-16, %rbx
	cmpq	8(%rax), %rbx
	jb	.LBB4_5
	movq	%rbx, (%rax)
	movq	longjmp@GOTPCREL(%rip), %rdx
	#APP
	#NO_APP
	leaq	__hive_window.hive.1(%rip), %rax
	cmpq	%rax, %rdx
	setb	%al
	leaq	__hive_window_end.hive.1(%rip), %rcx
	cmpq	%rcx, %rdx
	setae	%cl
	orb	%al, %cl
	jne	.LBB4_4
	callq	*%rdx
	jmp	.LBB4_3
.LBB4_4:
	movq	"longjmp.hive-door"@GOTPCREL(%rip), %rax
	testq	%rax, %rax
	leaq	"__hive_call_out.2.hive-door"(%rip), %rcx
	cmoveq	%rcx, %rax
	cmpq	$16, 16(%rax)
	cmovneq	%rcx, %rax
	xorps	%xmm0, %xmm0
	movaps	%xmm0, (%rbx)
	movq	%rdi, (%rbx)
	movl	%esi, 8(%rbx)
	movq	%rax, %rdi
	movq	%rbx, %rsi
	callq	__hive_cross
.LBB4_3:
	movq	%rsp, %rax
	andq	$-33554432, %rax
	addq	$16, %rbx
	movq	%rbx, (%rax)
	popq	%rbx
	.cfi_def_cfa_offset 8
	retq
.LBB4_5:
	.cfi_def_cfa_offset 16
	movq	%rbx, %rdi
	callq	__hive_grow@PLT
.Lfunc_end4:
	.size	longjmp.hive.1, .Lfunc_end4-longjmp.hive.1
	.cfi_endproc

	.text
	.p2align	4
	.type	__hive_call_out.2.thunk,@function
__hive_call_out.2.thunk:
	.cfi_startproc
	pushq	%rax
	.cfi_def_cfa_offset 16
	movq	%rsi, %rax
	movq	(%rdi), %rcx
	movl	8(%rdi), %esi
	movq	%rcx, %rdi
	callq	*%rax
	popq	%rax
	.cfi_def_cfa_offset 8
	retq
.Lfunc_end5:
	.size	__hive_call_out.2.thunk, .Lfunc_end5-__hive_call_out.2.thunk
	.cfi_endproc

	.type	on_error,@object
	.section	.bss.hive.1.on_error,"aw",@nobits
	.p2align	4, 0x0
on_error:
	.zero	200
	.size	on_error, 200

	.hidden	__hive_window.hive.1
	.hidden	__hive_window_end.hive.1
	.type	"__hive_call_out.1.hive-door",@object
	.section	.hive.doors,"aw",@progbits
	.p2align	3, 0x0
"__hive_call_out.1.hive-door":
	.quad	__hive_call_out.1.thunk
	.quad	0
	.long	16
	.long	16
	.quad	0
	.size	"__hive_call_out.1.hive-door", 32

	.hidden	"longjmp.hive-door"
	.type	"__hive_call_out.2.hive-door",@object
	.p2align	3, 0x0
"__hive_call_out.2.hive-door":
	.quad	__hive_call_out.2.thunk
	.quad	0
	.long	16
	.long	0
	.quad	0
	.size	"__hive_call_out.2.hive-door", 32

	.hidden	__hive_party.hive.1
	.type	.Lhive.party,@object
	.section	.data.rel.ro..Lhive.party,"awR",@progbits
	.p2align	3, 0x0
.Lhive.party:
	.quad	__hive_party.hive.1
	.size	.Lhive.party, 8

	.hidden	__hive_open_sites.hive.1
	.hidden	__hive_setjmp.hive.1
	.hidden	__hive_close_sites.hive.1
	.hidden	__hive_route.hive.1
	.hidden	__hive_cross
	.globl	try_with.hive.1
	.type	try_with.hive.1,@function
try_with.hive.1 = try_with
	.weak	"longjmp.hive-door"
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym fail
	.addrsig_sym __hive_open_sites.hive.1
	.addrsig_sym __hive_setjmp.hive.1
	.addrsig_sym __hive_close_sites.hive.1
	.addrsig_sym __hive_router.1.hive.1
	.addrsig_sym __hive_route.hive.1
	.addrsig_sym __hive_call_out.1.thunk
	.addrsig_sym __hive_cross
	.addrsig_sym longjmp.hive.1
	.addrsig_sym __hive_call_out.2.thunk
	.addrsig_sym __hive_grow
	.addrsig_sym on_error
	.addrsig_sym __hive_window.hive.1
	.addrsig_sym __hive_window_end.hive.1
	.addrsig_sym "__hive_call_out.1.hive-door"
	.addrsig_sym "longjmp.hive-door"
	.addrsig_sym "__hive_call_out.2.hive-door"
	.addrsig_sym __hive_party.hive.1
	.addrsig_sym .Lhive.party
