// The process's side of the way into the Realm, and back. It has no rights.
//
// Until the driver returns, the Realm may write anywhere below sp. So this code
// keeps nothing there, and monitor/abi/device.h passes everything in registers.

#include "cca.h"
#include "runtime/monitors/mte/macros.inc"

.macro run entry
	mov	x9, #\entry
	b	hive_cca_run
.endm

function hive_cca_run_start, leaf=1
	run	HIVE_ENTRY_START
end hive_cca_run_start

function hive_cca_run_request, leaf=1
	run	HIVE_ENTRY_REQUEST
end hive_cca_run_request

function hive_cca_run_signal
	mov	x2, #0
	run	HIVE_ENTRY_SIGNAL
end hive_cca_run_signal

function hive_cca_resume_signal
	run	HIVE_ENTRY_RESUME_SIGNAL
end hive_cca_resume_signal

function hive_cca_enter
	sub	sp, sp, #GATE_FRAME_SIZE
	mov	x17, sp
	transfer_general stp
	transfer_vectors st1
	run	HIVE_ENTRY_ENTER
end hive_cca_enter

// x0 to x2 are the arguments, and x9 the entry.
function hive_cca_run
	mov	x3, x0
	mov	x4, x1
	mov	x5, x2
	mov	x6, sp
	read_fp_state x7, x8
	mov	x2, x9
.Lagain:
	adrp	x0, hive_cca_device
	ldr	w0, [x0, #:lo12:hive_cca_device]
	mov	x1, #HIVE_IOCTL_RUN
	mov	x8, #SYS_ioctl
	.globl	hive_cca_running
	.hidden	hive_cca_running
hive_cca_running:
	svc	#0
	cmp	x0, #HIVE_RUN_LEFT
	b.ne	.Lstopped
	write_fp_state x6, x8
	mov	x0, x1
	mov	x1, x2
	mov	x2, x3
	br	x4

.Lstopped:
	b.lt	.Lerror
	cmp	x0, #HIVE_RUN_SYSTEM
	b.eq	.Lsystem_call
	bfi	x1, x2, #32, #32
	mov	x2, x1
	mov	x1, x9
	mov	x0, #0
	run	HIVE_ENTRY_SIGNAL

.Lsystem_call:
	mov	x0, x1
	cmp	x7, #HIVE_SYS_SET_MASK
	csel	x9, x0, x9, eq
	b.eq	1f
	mov	x1, x2
	mov	x2, x3
	mov	x3, x4
	mov	x4, x5
	mov	x5, x6
	mov	x8, x7
	svc	#0
1:	mov	x3, x0
	mov	x2, #HIVE_RUN_REPLY
	b	.Lagain

.Lerror:
	cmp	x2, #HIVE_ENTRY_REQUEST
	ccmp	x2, #HIVE_ENTRY_START, #4, ne
	b.eq	hive_cca_answered
	cmp	x2, #HIVE_ENTRY_ENTER
	b.eq	1f
	b	hive_cca_fail
1:	mov	x2, x0
	mov	x0, x3
	mov	x1, x4
	restore_caller
	b	hive_cca_cannot_enter
end hive_cca_run

//===-- Where the Realm has the host go on --------------------------------===//

function hive_cca_answered, leaf=1
	ret
end hive_cca_answered

function hive_cca_returned
	restore_caller
	ret
end hive_cca_returned

function hive_cca_refused
	restore_caller
	b	__hive_enter_slowly
end hive_cca_refused

// x0 is the message, x1 the target and x2 the thunk. The gate frame has the
// host's callee-saved registers.
function hive_cca_called_out
	mov	x19, x0
	mov	x29, #0
	blr	x2
	mov	x0, x19
	.globl	hive_cca_resume
	.hidden	hive_cca_resume
hive_cca_resume:
	run	HIVE_ENTRY_RESUME
end hive_cca_called_out

// x5 is a function that does not return: a handler's dispatcher, or a report.
function hive_cca_sent
	mov	x29, #0
	blr	x5
	udf	#0
end hive_cca_sent
