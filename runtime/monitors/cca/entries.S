// The Realm's entries, and its exits. They join the monitor to mte's gates.
//
// Every argument is hostile, sp included. An access through sp has no tag check,
// so none is made while sp is the host's.

#include "cca.h"
#include "runtime/monitors/mte/macros.inc"

#define TRUSTED_PAGES (HIVE_PAGE_COMMON | HIVE_TRUSTED_PARTY << HIVE_PAGE_TAG_SHIFT)

.macro entry name
function \name
	and	x3, x3, #0xfffffffffff0
	mov	sp, x3
	write_fp_state x4, x8
.endm

.macro set_pages state
	mov	x2, #\state
	svc	#HIVE_SVC_SET
	cbnz	x0, .Labort
.endm

entry hive_realm_start
	mov	x0, #0
	mov	x1, #HIVE_CCA_LOWEST_ADDRESS
	set_pages HIVE_PAGE_CLOSED
	mov	x0, #HIVE_ARENA
	mov	x1, #1 << HIVE_ARENA_BITS
	set_pages HIVE_PAGE_CLOSED
	mov	x19, #HIVE_THREADS
	add	x19, x19, #HIVE_CONTROL_TOP
	sub	x0, x19, #HIVE_REQUEST_STACK_SIZE
	mov	x1, #HIVE_REQUEST_STACK_SIZE
	set_pages TRUSTED_PAGES
	orr	sp, x19, #HIVE_TRUSTED_PARTY << HIVE_LABEL_SHIFT
	bl	hive_cca_start
	cbz	x0, .Lanswer
.Labort:
	svc	#HIVE_SVC_ABORT
end hive_realm_start

// The host has written the gate frame, at x3. The gate writes it again.
entry hive_realm_enter
	mov	x17, x3
	transfer_general ldp
	transfer_vectors ld1
	add	sp, x3, #GATE_FRAME_SIZE
	b	hive_mte_enter
end hive_realm_enter

entry hive_realm_resume
	b	hive_mte_resume
end hive_realm_resume

entry hive_realm_resume_signal
	b	hive_mte_resume_signal
end hive_realm_resume_signal

entry hive_realm_request
	mov	x7, #HIVE_HOST_PARTY
	bl	hive_cca_request
.Lanswer:
	adr	x3, hive_cca_answered
	mov	x1, #0
	mov	x2, #0
	mov	x6, #0
	b	.Lleave
end hive_realm_request

// x5 is the interrupted sp. In a domain's lane it names the thread, whose signal
// stack is then free. On the trusted half's own stacks there is no way on.
entry hive_realm_signal
	lsr	x8, x5, #HIVE_LABEL_SHIFT
	cbz	x8, .Lgate_on_host_stack
	tst	x5, #HIVE_TRUSTED_PARTY << HIVE_LANE_BITS
	b.eq	.Labort
	and	x8, x5, #AREA_MASK
	add	sp, x8, #HIVE_SIGNAL_STACK + HIVE_CCA_SIGNAL_STACK_SIZE
	b	hive_cca_signal

.Lgate_on_host_stack:
	mov	x0, #HIVE_REQUEST_EXAMINE_HELD
	mov	x1, x2
	mov	x2, x3
	bl	hive_mte_trusted_request
	adrp	x3, hive_report
	add	x3, x3, #:lo12:hive_report
	mov	x4, x0
	b	hive_cca_run_host
end hive_realm_signal

//===-- Exits: the kernel sees x0 to x6 -----------------------------------===//

// sp is the gate frame.
function hive_cca_return
	adr	x3, hive_cca_returned
	mov	x0, #0
	mov	x1, #0
	mov	x2, #0
	mov	x6, sp
.Lleave:
	mov	x4, #0
.Lleave_for_function:
	read_fp_state x5, x7
	svc	#HIVE_SVC_LEAVE
end hive_cca_return

// x0 to x2 are for __hive_enter_slowly.
function hive_cca_refuse
	adr	x3, hive_cca_refused
	mov	x6, #0
	b	.Lleave
end hive_cca_refuse

// x0 is the message, which is at sp, x1 the target and x2 the thunk.
function hive_cca_call_out
	adr	x3, hive_cca_called_out
	mov	x6, sp
	b	.Lleave
end hive_cca_call_out

// As hive_mte_run_host.
function hive_cca_run_host
	mov	x6, x4
	mov	x4, x3
	adr	x3, hive_cca_sent
	b	.Lleave_for_function
end hive_cca_run_host

//===-- Requests: x0 to x2 as under mte, and x7 the caller ----------------===//

// The monitor lets no signal interrupt trusted code, and the kernel has no say in
// who gets the lock: it can only be asked to run somebody else meanwhile.
function hive_cca_request
	cmp	x0, #HIVE_REQUEST_TRY_SELECT
	ccmp	x7, #HIVE_HOST_PARTY, #4, eq
	b.ne	.Ltry_select
	load_state x9
	add	x11, x9, #STATE_LOCK
	mov	x10, #1
	swpa	x10, x12, [x11]
	cbnz	x12, .Lwait

	mov	x10, sp
	add	sp, x9, #HIVE_CONTROL_TOP
	stp	x10, x30, [sp, #-16]!
	mov	x3, x7
	bl	hive_cca_serve
	ldp	x10, x30, [sp]
	mov	sp, x10
	load_state x9
	add	x11, x9, #STATE_LOCK
	stlr	xzr, [x11]
	b	hive_mte_answer

.Lwait:
	mov	x10, x0
	mov	x11, x1
	mov	x12, x2
	.irp	n, 0, 1, 2, 3, 4, 5
	mov	x\n, #0
	.endr
	mov	x8, #SYS_sched_yield
	svc	#HIVE_SVC_SYSTEM
	mov	x0, x10
	mov	x1, x11
	mov	x2, x12
	b	hive_cca_request

	// Trusted C leaves x13 alone, which keeps x30 off the domain's stack.
.Ltry_select:
	mov	x13, x30
	bl	hive_cca_try_select
	mov	x30, x13
	mov	x13, x18
	b	hive_mte_answer
end hive_cca_request

.macro register id, address
	.org	hive_cca_entries + 8 * \id
	.quad	\address
.endm

	.section .rodata
	.globl	hive_cca_entries
	.hidden	hive_cca_entries
	.p2align 3
hive_cca_entries:
	register HIVE_ENTRY_START, hive_realm_start
	register HIVE_ENTRY_SIGNAL, hive_realm_signal
	register HIVE_ENTRY_ENTER, hive_realm_enter
	register HIVE_ENTRY_RESUME, hive_realm_resume
	register HIVE_ENTRY_RESUME_SIGNAL, hive_realm_resume_signal
	register HIVE_ENTRY_REQUEST, hive_realm_request
	.org	hive_cca_entries + 8 * HIVE_ENTRIES
