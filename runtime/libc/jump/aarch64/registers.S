// The parts of setjmp and longjmp that need the caller's own registers. The gate
// in monitors/mte/saves.S does the work.

#include "../shared.inc"

// Asks the gate about the site in x0. Leaves that in x1, and x1 in x5.
.macro ask request
	mov	x3, x30
	.cfi_register x30, x3
	mov	x5, x1
	mov	x1, x0
	mov	x0, #\request
	bl	__hive_request
	bfxil	x30, x3, #0, #HIVE_WINDOW_BITS
	.cfi_restore x30
.endm

	landing_door a

function PRIVATE(__hive_setjmp)
	ask	HIVE_SAVE_PUT
	mov	x0, x1
	mov	x1, x5
	b	PRIVATE(hive_finish_setjmp)
end PRIVATE(__hive_setjmp)

function PRIVATE(__hive_close_sites)
	ask	HIVE_SAVE_DROP
	mov	x0, x1
	b	PRIVATE(hive_finish_close)
end PRIVATE(__hive_close_sites)

function PRIVATE(hive_unwind_gates)
	ask	HIVE_SAVE_FIND
	mov	x1, x0
	mov	x0, #HIVE_REQUEST_UNWIND
	b	__hive_request
end PRIVATE(hive_unwind_gates)

function PRIVATE(hive_finish_longjmp)
	mov	w2, w1
	mov	x1, x0
	mov	x0, #HIVE_SAVE_RESTORE
	b	__hive_request
end PRIVATE(hive_finish_longjmp)
