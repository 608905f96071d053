// The registers of a site, moved with the masks that docs/masks.md asks for.

#include "../shared.inc"

#define SAVED_FP (SITE_REGISTERS + 144)
#define SAVED_SP (SITE_REGISTERS + 160)

// Points `base` at the domain's view of x0.
#if HIVE_MASKS == HIVE_MASKS_BFXIL
base	.req	x18
.macro mask_x0
	bfxil	x18, x0, #0, #56
.endm
#elif HIVE_FOR_SANDBOX
base	.req	x13
.macro mask_x0
	bfxil	x13, x0, #0, #HIVE_ARENA_BITS
.endm
#else
base	.req	x15
.macro mask_x0
	and	x14, x0, #0x7fffffffffffff
	orr	x15, x18, x14
.endm
#endif

.macro transfer pair
	\pair	x19, x20, [base, #SITE_REGISTERS]
	\pair	x21, x22, [base, #SITE_REGISTERS + 16]
	\pair	x23, x24, [base, #SITE_REGISTERS + 32]
	\pair	x25, x26, [base, #SITE_REGISTERS + 48]
	\pair	x27, x28, [base, #SITE_REGISTERS + 64]
	\pair	d8, d9, [base, #SITE_REGISTERS + 80]
	\pair	d10, d11, [base, #SITE_REGISTERS + 96]
	\pair	d12, d13, [base, #SITE_REGISTERS + 112]
	\pair	d14, d15, [base, #SITE_REGISTERS + 128]
.endm

	landing_door a

function PRIVATE(__hive_setjmp)
	mask_x0
	transfer stp
	stp	x29, x30, [base, #SAVED_FP]
	mov	x3, sp
	str	x3, [base, #SAVED_SP]
	b	PRIVATE(hive_finish_setjmp)
end PRIVATE(__hive_setjmp)

function PRIVATE(hive_unwind_gates)
	mask_x0
	ldr	x1, [base, #SAVED_SP]
	mov	x0, #HIVE_REQUEST_UNWIND
	b	__hive_request
end PRIVATE(hive_unwind_gates)

// A domain cannot load sp, so it pops the control stack until it is there.
function PRIVATE(hive_finish_longjmp)
	.cfi_undefined x30
	mask_x0
	transfer ldp
	ldp	x29, x3, [base, #SAVED_FP]
	ldr	x2, [base, #SAVED_SP]
	b	2f
1:	ldr	x0, [sp], #16
2:	cmp	sp, x2
	b.lo	1b
	mov	w0, w1
	bfxil	x30, x3, #0, #HIVE_WINDOW_BITS
	ret
end PRIVATE(hive_finish_longjmp)
