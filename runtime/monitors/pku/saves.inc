// Drops from the table of `lane` the saves of the frames below `sp`. Leaves in rax
// how many bytes remain.
.macro drop_saves lane, sp
	mov	LANE_SAVES_USED(\lane), %rax
.Lnext\@:
	test	%rax, %rax
	jz	.Ldone\@
	cmp	\sp, HIVE_SAVES + SAVE_SP(\lane, %rax)
	jae	.Ldone\@
	sub	$HIVE_SAVE_SIZE, %rax
	jmp	.Lnext\@
.Ldone\@:
	mov	%rax, LANE_SAVES_USED(\lane)
.endm
