// The gate to a lane's table of saves. core/saves.h lists its requests.
//
// Within it: x9 the lane, x10 the table, x11 an sp, x12 the end of a save and x16
// its offset.

#include "macros.inc"
#include "saves.inc"

.macro transfer pair
	\pair	x19, x20, [x12, #-HIVE_SAVE_SIZE]
	\pair	x21, x22, [x12, #-HIVE_SAVE_SIZE + 16]
	\pair	x23, x24, [x12, #-HIVE_SAVE_SIZE + 32]
	\pair	x25, x26, [x12, #-HIVE_SAVE_SIZE + 48]
	\pair	x27, x28, [x12, #-HIVE_SAVE_SIZE + 64]
	\pair	d8, d9, [x12, #-HIVE_SAVE_SIZE + 80]
	\pair	d10, d11, [x12, #-HIVE_SAVE_SIZE + 96]
	\pair	d12, d13, [x12, #-HIVE_SAVE_SIZE + 112]
	\pair	d14, d15, [x12, #-HIVE_SAVE_SIZE + 128]
	\pair	x29, x3, [x12, #-HIVE_SAVE_SIZE + 144]
.endm

function hive_mte_saves, leaf=1
	current_lane x9, x10
	cmp	x0, #HIVE_SAVE_DROP
	mov	x11, sp
	cinc	x11, x11, eq
	drop_saves x9, x11, x10
	ldr	x10, [x9, #LANE_SAVES]
	add	x12, x10, x16
	cmp	x0, #HIVE_SAVE_PUT
	b.eq	.Lput
	cmp	x0, #HIVE_SAVE_DROP
	b.ne	.Lfind
	ret

	// The site may have a save already, among those of this frame.
.Lput:
	cmp	x12, x10
	b.eq	1f
	ldp	x0, x17, [x12, #SAVE_SITE]
	cmp	x17, x11
	b.ne	1f
	cmp	x0, x1
	b.eq	2f
	sub	x12, x12, #HIVE_SAVE_SIZE
	b	.Lput
1:	cmp	x16, #HIVE_SAVES_SIZE
	b.hs	.Lfull
	add	x16, x16, #HIVE_SAVE_SIZE
	add	x12, x10, x16
2:	transfer stp
	stp	x1, x11, [x12, #SAVE_SITE]
	str	x16, [x9, #LANE_SAVES + 8]
	ret

1:	sub	x12, x12, #HIVE_SAVE_SIZE
.Lfind:
	cmp	x12, x10
	b.eq	.Lmissing
	ldp	x17, x11, [x12, #SAVE_SITE]
	cmp	x17, x1
	b.ne	1b
	cmp	x0, #HIVE_SAVE_RESTORE
	mov	x0, x11
	b.eq	.Lrestore
	ret

.Lfull:
	trap	HIVE_TRAP_STACK_OVERFLOW
.Lmissing:
	trap	HIVE_TRAP_BAD_JUMP

.Lrestore:
	.cfi_undefined x30
	drop_saves x9, x11, x10
	transfer ldp
	mov	sp, x11
	mov	w0, w2
	bfxil	x30, x3, #0, #HIVE_WINDOW_BITS
	ret
end hive_mte_saves
