// What each architecture's registers.S starts with, the landing door included.

#include "site.h"

#define PRIVATE(name) name.hive.__template

.macro function name
	.globl	\name
	.hidden	\name
	.type	\name, @function
	.p2align 2
\name:
	.cfi_startproc
.endm

.macro end name
	.cfi_endproc
	.size	\name, . - \name
.endm

.macro landing_door section_flags
	.pushsection .hive.doors, "\section_flags", @progbits
	.p2align 3
	.quad	PRIVATE(hive_land), PRIVATE(__hive_party)
	.long	HIVE_LANDING_SIZE, 0
	.quad	HIVE_DOOR_LANDING
	.popsection
.endm

	.section .note.GNU-stack, "", @progbits
	.section .text.hive.__template.setjmp, "ax", @progbits
