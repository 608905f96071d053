// The gate for requests: x0 request, x1 and x2 its arguments.
//
// Requests are rare and make system calls anyway, so they take turns on one
// protected stack, with signals blocked. The lock holds a process id: the child
// of a fork then sees that the holder is not among its threads.

#include "macros.inc"

#define SIG_SETMASK 2
#define FUTEX_WAIT_PRIVATE 128
#define FUTEX_WAKE_PRIVATE 129

.macro futex operation, word, value
	mov	x0, \word
	mov	x1, #\operation
	mov	x2, \value
	mov	x3, #0
	mov	x8, #SYS_futex
	svc	#0
.endm

.macro set_signal_mask new, old
	mov	x0, #SIG_SETMASK
	mov	x1, \new
	mov	x2, \old
	mov	x3, #8
	mov	x8, #SYS_rt_sigprocmask
	svc	#0
.endm

function hive_mte_host_request, leaf=1
	mov	x7, #HIVE_HOST_PARTY
	b	.Lserve
end hive_mte_host_request

function hive_mte_trusted_request, leaf=1
	mov	x7, #HIVE_TRUSTED_PARTY
	b	.Lserve
end hive_mte_trusted_request

function __hive_request
	cmp	x0, #HIVE_SWITCH_ENTER
	b.hs	hive_mte_switch
	cmp	x0, #HIVE_SAVE_PUT
	b.hs	hive_mte_saves
	mov	x7, sp
	ubfx	x7, x7, #HIVE_LANE_BITS, #4
.Lserve:
	if_in_realm hive_cca_request, x10
	mov	x4, x0
	mov	x5, x1
	mov	x6, x2
	mov	x10, #-1
	str	x10, [sp, #-16]!
	set_signal_mask sp, sp

	mov	x8, #SYS_getpid
	svc	#0
	mov	x10, x0
	load_state x9
	add	x11, x9, #STATE_LOCK
1:	swpa	x10, x12, [x11]
	cmp	x12, x10
	b.ne	2f
	futex	FUTEX_WAIT_PRIVATE, x11, x10
	b	1b

2:	mov	x10, sp
	add	sp, x9, #HIVE_CONTROL_TOP
	stp	x10, x30, [sp, #-16]!
	mov	x0, x4
	mov	x1, x5
	mov	x2, x6
	mov	x3, x7
	bl	hive_mte_serve
	mov	x4, x0
	ldp	x10, x30, [sp]
	mov	sp, x10
	load_state x9
	add	x11, x9, #STATE_LOCK
	stlr	xzr, [x11]
	futex	FUTEX_WAKE_PRIVATE, x11, #1

	set_signal_mask sp, xzr
	add	sp, sp, #16
	mov	x0, x4
end __hive_request

// Returns x0. Trusted C leaves x13 to x15, x18 and the vectors alone.
function hive_mte_answer, align=2
	adr	x17, .Lzeros
	zero_pairs x17, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12
	zero_pairs x17, x16, x17
	ret
end hive_mte_answer

	zero_block
