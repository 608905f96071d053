// Drops from the table of `lane` the saves of the frames below `sp`. Leaves in x16
// how many bytes remain. Uses `table` and x17.
.macro drop_saves lane, sp, table
	ldp	\table, x16, [\lane, #LANE_SAVES]
	sub	\table, \table, #-SAVE_SP
.Lnext\@:
	cbz	x16, .Ldone\@
	ldr	x17, [\table, x16]
	cmp	x17, \sp
	b.hs	.Ldone\@
	sub	x16, x16, #HIVE_SAVE_SIZE
	b	.Lnext\@
.Ldone\@:
	str	x16, [\lane, #LANE_SAVES + 8]
.endm
