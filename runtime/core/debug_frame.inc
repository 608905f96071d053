// Unwind rules for debuggers alone. They lead into a domain's frames, which an
// unwinder in the process may not read, so they are not in .eh_frame.

#include "runtime/core/dwarf.h"

// Starts the rules for the call that returns to `label`. Its frame is marked as
// a signal's, since gdb takes any other change of stack for corruption.
.macro debugger_rules label, call_size, return_column
	.pushsection .debug_frame, "", @progbits
	.p2align 3
90:	.long	91f - . - 4, -1
	.byte	1
	.asciz	"zS"
	.byte	1, -8 & 0x7f, \return_column, 0
	.p2align 3
91:	.long	99f - . - 4, 90b
	.quad	\label - \call_size, \call_size + 1
	.byte	0, DW_CFA_def_cfa_expression
	.uleb128 93f - 92f
92:
.endm

// Ends the expression for the caller's sp. `registers` are in the words below
// that, from the top down.
.macro saved_below_sp registers:vararg
93:	.set	.Lword, 1
	.irp	number, \registers
	.byte	DW_CFA_offset + \number, .Lword
	.set	.Lword, .Lword + 1
	.endr
	.p2align 3
99:	.popsection
.endm
