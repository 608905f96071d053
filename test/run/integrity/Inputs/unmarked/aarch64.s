	.file	"source.c"

	.section	.hive.record,"",@progbits
	.ascii	"{\"version\":1,\"file\":\"source.c\",\"masks\":\"tuned\",\"host_code\":\"plain\",\"domains\":[{\"name\":\"1\",\"flags\":0}],\"symbols\":[{\"name\":\"try_with\",\"role\":\"fun\",\"domain\":\"1\",\"defined\":true,\"weak\":false,\"at\":\"source.c:12:16\"}],\"uses\":[{\"name\":\"setjmp\",\"from\":\"1\"},{\"name\":\"longjmp\",\"from\":\"1\"}],\"helpers\":[]}\n"
	.text

	.section	.hive.summary,"",@progbits
	.ascii	"{\"version\":1,\"file\":\"source.c\",\"functions\":[{\"name\":\"try_with\",\"domain\":\"1\",\"entry\":false,\"static\":false,\"indirect\":1,\"calls\":[]},{\"name\":\"fail\",\"domain\":\"1\",\"entry\":false,\"static\":true,\"indirect\":0,\"calls\":[{\"name\":\"longjmp\",\"sites\":1}]}],\"pointers\":[]}\n"
	.text



	.section	.text.hive.1.try_with,"ax",@progbits
	.globl	try_with
	.p2align	2
	.type	try_with,@function
try_with:
	.cfi_startproc
	.word	3036676178
	.word	3559456768
	stp	x30, x21, [sp, #-32]!
	.cfi_def_cfa_offset 32
	stp	x20, x19, [sp, #16]
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w21, -24
	.cfi_offset w30, -32
	.cfi_remember_state
	mov	x8, x28
	mov	x20, x0
	orr	x9, x8, #0x1fffff8
	sub	x8, x8, #256
	and	x14, x9, #0x7fffffffffffff
	ldr	x9, [x18, x14]
	mov	x28, x8
	mov	x19, x28
	cmp	x19, x9
	b.lo	.LBB0_6
.LBB0_1:
	mov	w21, #1
	mov	x0, x19
	mov	w1, w21
	bl	__hive_open_sites.hive.1
	mov	w2, wzr
	adrp	x1, on_error
	add	x1, x1, :lo12:on_error
	mov	x0, x19
	bl	__hive_setjmp.hive.1
	mov	w1, w21
	cbnz	w0, .LBB0_5
	//APP
	eor	x8, x20, x30
	//NO_APP
	adrp	x0, fail
	add	x0, x0, :lo12:fail
	lsr	x8, x8, #23
	cbnz	x8, .LBB0_7
	bfxil	x30, x20, #0, #23
	blr	x30
.LBB0_4:
	mov	w1, wzr
.LBB0_5:
	mov	x0, x19
	mov	w20, w1
	bl	__hive_close_sites.hive.1
	mov	w0, w20
	ldp	x20, x19, [sp, #16]
	mov	x8, x28
	add	x28, x8, #256
	ldp	x17, x21, [sp], #32
	.cfi_def_cfa_offset 0
	bfxil	x30, x17, #0, #23
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w21
	.cfi_restore w30
	ret
.LBB0_6:
	.cfi_restore_state
	mov	x0, x19
	bl	__hive_grow
	b	.LBB0_1
.LBB0_7:
	mov	x1, x20
	bl	__hive_router.1.hive.1
	b	.LBB0_4
.Lfunc_end0:
	.size	try_with, .Lfunc_end0-try_with
	.cfi_endproc

	.section	.text.hive.1.fail,"ax",@progbits
	.p2align	2
	.type	fail,@function
fail:
	.cfi_startproc
	.word	3036676178
	.word	3559456768
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	mov	w1, w0
	adrp	x0, on_error
	add	x0, x0, :lo12:on_error
	bl	longjmp.hive.1
.Lfunc_end1:
	.size	fail, .Lfunc_end1-fail
	.cfi_endproc

	.section	.text.hive.1.__hive_router.1,"ax",@progbits
	.p2align	2
	.type	__hive_router.1.hive.1,@function
__hive_router.1.hive.1:
	.cfi_startproc
	str	x30, [sp, #-32]!
	.cfi_def_cfa_offset 32
	stp	x20, x19, [sp, #16]
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w30, -32
	.cfi_remember_state
	orr	x8, x28, #0x1fffff8
	sub	x28, x28, #16
	mov	x19, x1
	and	x14, x8, #0x7fffffffffffff
	ldr	x8, [x18, x14]
	mov	x20, x0
	cmp	x28, x8
	b.lo	.LBB2_5
.LBB2_1:
	mov	x0, x19
	bl	__hive_route.hive.1
	//APP
	eor	x9, x0, x30
	//NO_APP
	mov	x8, x0
	lsr	x9, x9, #23
	cbz	x9, .LBB2_3
	cmp	x8, #0
	adrp	x9, "__hive_call_out.1.hive-door"
	add	x9, x9, :lo12:"__hive_call_out.1.hive-door"
	csel	x8, x9, x8, eq
	mov	x11, #68719476752
	mov	x1, x28
	and	x14, x8, #0x7fffffffffffff
	orr	x15, x18, x14
	ldr	x10, [x15, #16]
	mov	x2, x19
	and	x14, x28, #0x7fffffffffffff
	orr	x15, x18, x14
	stp	x20, xzr, [x15]
	cmp	x10, x11
	csel	x0, x8, x9, eq
	bl	__hive_cross
	and	x14, x28, #0x7fffffffffffff
	ldr	w0, [x18, x14]
	b	.LBB2_4
.LBB2_3:
	mov	x0, x20
	bfxil	x30, x8, #0, #23
	blr	x30
.LBB2_4:
	ldp	x20, x19, [sp, #16]
	add	x28, x28, #16
	ldr	x17, [sp], #32
	.cfi_def_cfa_offset 0
	bfxil	x30, x17, #0, #23
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w30
	ret
.LBB2_5:
	.cfi_restore_state
	mov	x0, x28
	bl	__hive_grow
	b	.LBB2_1
.Lfunc_end2:
	.size	__hive_router.1.hive.1, .Lfunc_end2-__hive_router.1.hive.1
	.cfi_endproc

	.text
	.p2align	2
	.type	__hive_call_out.1.thunk,@function
__hive_call_out.1.thunk:
	.cfi_startproc
	stp	x30, x19, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w19, -8
	.cfi_offset w30, -16
	mov	x19, x0
	ldr	x0, [x0]
	blr	x1
	mov	w8, w0
	stp	x8, xzr, [x19]
	ldp	x30, x19, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w30
	ret
.Lfunc_end3:
	.size	__hive_call_out.1.thunk, .Lfunc_end3-__hive_call_out.1.thunk
	.cfi_endproc

	.section	.text.hive.1.longjmp,"ax",@progbits
	.weak	longjmp.hive.1
	.p2align	2
	.type	longjmp.hive.1,@function
longjmp.hive.1:
	.cfi_startproc
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	.cfi_remember_state
	orr	x8, x28, #0x1fffff8
	sub	x28, x28, #16
	and	x14, x8, #0x7fffffffffffff
	ldr	x8, [x18, x14]
	cmp	x28, x8
	b.lo	.LBB4_5
.LBB4_1:
	adrp	x2, longjmp
	add	x2, x2, :lo12:longjmp
	//APP
	//NO_APP
	//APP
	eor	x8, x2, x30
	//NO_APP
	lsr	x8, x8, #23
	cbz	x8, .LBB4_3
	adrp	x9, "__hive_call_out.2.hive-door"
	add	x9, x9, :lo12:"__hive_call_out.2.hive-door"
	adrp	x14, :got:"longjmp.hive-door"
	orr	x15, x18, x14
	ldr	x8, [x15, :got_lo12:"longjmp.hive-door"]
	cmp	x8, #0
	csel	x8, x9, x8, eq
	and	x14, x8, #0x7fffffffffffff
	orr	x15, x18, x14
	ldr	x10, [x15, #16]
	and	x14, x28, #0x7fffffffffffff
	orr	x15, x18, x14
	stp	x0, xzr, [x15]
	str	w1, [x15, #8]
	mov	x1, x28
	cmp	x10, #16
	csel	x0, x8, x9, eq
	bl	__hive_cross
	b	.LBB4_4
.LBB4_3:
	bfxil	x30, x2, #0, #23
	blr	x30
.LBB4_4:
	add	x28, x28, #16
	ldr	x17, [sp], #16
	.cfi_def_cfa_offset 0
	bfxil	x30, x17, #0, #23
	.cfi_restore w30
	ret
.LBB4_5:
	.cfi_restore_state
	mov	x9, x0
	mov	x0, x28
	mov	w10, w1
	bl	__hive_grow
	mov	x0, x9
	mov	w1, w10
	b	.LBB4_1
.Lfunc_end4:
	.size	longjmp.hive.1, .Lfunc_end4-longjmp.hive.1
	.cfi_endproc

	.text
	.p2align	2
	.type	__hive_call_out.2.thunk,@function
__hive_call_out.2.thunk:
	.cfi_startproc
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset w30, -16
	ldr	x8, [x0]
	ldr	w9, [x0, #8]
	mov	x10, x1
	mov	x0, x8
	mov	w1, w9
	blr	x10
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	ret
.Lfunc_end5:
	.size	__hive_call_out.2.thunk, .Lfunc_end5-__hive_call_out.2.thunk
	.cfi_endproc

	.type	on_error,@object
	.section	.bss.hive.1.on_error,"aw",@nobits
	.p2align	3, 0x0
on_error:
	.zero	312
	.size	on_error, 312

	.type	"__hive_call_out.1.hive-door",@object
	.section	.hive.doors,"a",@progbits
	.p2align	3, 0x0
"__hive_call_out.1.hive-door":
	.xword	__hive_call_out.1.thunk
	.xword	0
	.word	16
	.word	16
	.xword	0
	.size	"__hive_call_out.1.hive-door", 32

	.type	"__hive_call_out.2.hive-door",@object
	.p2align	3, 0x0
"__hive_call_out.2.hive-door":
	.xword	__hive_call_out.2.thunk
	.xword	0
	.word	16
	.word	0
	.xword	0
	.size	"__hive_call_out.2.hive-door", 32

	.hidden	__hive_party.hive.1
	.type	.Lhive.party,@object
	.section	.rodata..Lhive.party,"aR",@progbits
	.p2align	3, 0x0
.Lhive.party:
	.xword	__hive_party.hive.1
	.size	.Lhive.party, 8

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
	.addrsig_sym "__hive_call_out.1.hive-door"
	.addrsig_sym "longjmp.hive-door"
	.addrsig_sym "__hive_call_out.2.hive-door"
	.addrsig_sym __hive_party.hive.1
	.addrsig_sym .Lhive.party
