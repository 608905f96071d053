// Moves registers and stack arguments to and from a message.

#include "message.h"
#include "runtime/monitors/mte/macros.inc"

// `move` is ldp or stp.
.macro move_registers move, base
	\move	q0, q1, [\base]
	\move	q2, q3, [\base, #32]
	\move	q4, q5, [\base, #64]
	\move	q6, q7, [\base, #96]
	\move	x0, x1, [\base, #MESSAGE_REGISTERS]
	\move	x2, x3, [\base, #MESSAGE_REGISTERS + 16]
	\move	x4, x5, [\base, #MESSAGE_REGISTERS + 32]
	\move	x6, x7, [\base, #MESSAGE_REGISTERS + 48]
	\move	x8, x16, [\base, #MESSAGE_REGISTERS + 64]
.endm

// Unrolled, as a masked host may add only a constant to sp. Uses q16 and q17.
.macro copy_stack_arguments to, to_offset, from, from_offset
	.set	.Loffset, 0
	.rept	HIVE_SURVEY_STACK_ARGUMENTS / 32
	ldp	q16, q17, [\from, #\from_offset + .Loffset]
	stp	q16, q17, [\to, #\to_offset + .Loffset]
	.set	.Loffset, .Loffset + 32
	.endr
.endm
