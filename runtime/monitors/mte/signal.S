// The ways into and out of a signal. All signals are blocked throughout.

#include "macros.inc"

// sp is the kernel's frame.
function hive_mte_signal
	mov	x0, sp
	bl	hive_signal_arrived
.Lsigreturn:
	mov	x8, #SYS_rt_sigreturn
	svc	#0
end hive_mte_signal

// x0 to x2 are the arguments, x3 the function and x4 its stack. The other
// registers may still hold what the signal interrupted.
function hive_mte_run_host
	if_in_realm hive_cca_run_host, x5
	mov	sp, x4
	adr	x30, .Lzeros
	zero_vectors x30
	zero_pairs x30, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16
	zero_pairs x30, x17, x18, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28
	zero_pairs x30, x4, x29
	blr	x3
	b	.Lsigreturn
end hive_mte_run_host

// x0 is a thread number. Only its owner gets its context, and only once. x1 is
// the signal mask.
function hive_mte_resume_signal, leaf=1
	load_state x9
	select_thread x9, x0
	mrs	x10, tpidr_el0
	ldr	x11, [x9, #THREAD_OWNER]
	cmp	x0, #0
	ccmp	x10, x11, #0, ne
	b.ne	1f
	add	x10, x9, #THREAD_SIGNAL_FRAME
	swpa	xzr, x10, [x10]
	cmp	x10, #NO_SIGNAL_FRAME
	b.ls	1f
	mov	sp, x10
	mov	x0, x10
	mov	x2, x9
	bl	hive_signal_handled
	mov	x0, sp
	if_in_realm hive_cca_sigreturn, x1
	b	.Lsigreturn
1:	trap	HIVE_TRAP_BAD_RETURN
end hive_mte_resume_signal

	zero_block
