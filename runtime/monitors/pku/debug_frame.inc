// How a debugger gets from a callee to the domain that called it.

#include "runtime/core/debug_frame.inc"

#define DW_OP_breg_rbx (DW_OP_breg0 + 3)
#define DW_OP_breg_rsp (DW_OP_breg0 + 7)
#define DW_OP_breg_r12 (DW_OP_breg0 + 12)

// From the caller's lane, finds the pause whose callee is at `depth`.
.macro find_pause depth:vararg
	.byte	DW_OP_plus_uconst, LANE_TOP
1:	.byte	DW_OP_deref, DW_OP_dup, DW_OP_plus_uconst, PAUSE_CALLEE_DEPTH
	.byte	DW_OP_deref, \depth, DW_OP_eq, DW_OP_bra
	.short	3
	.byte	DW_OP_skip			// To the outer one, its first word.
	.short	1b - . - 2
	.byte	DW_OP_plus_uconst, PAUSE_REGISTERS + 7 * 8
	saved_below_sp 16, 6, 3, 12, 13, 14, 15
.endm

	debugger_rules .Lcalled_out, 4, 16
	.byte	DW_OP_breg_rsp, 0, DW_OP_deref
	find_pause DW_OP_breg_rsp, 0

	debugger_rules .Lran_mail, 4, 16
	.byte	DW_OP_breg_rbx, 0, DW_OP_consts
	.sleb128 -(1 << HIVE_THREAD_BITS)
	.byte	DW_OP_and, DW_OP_breg_r12, 0, DW_OP_constu, HIVE_LANE_BITS
	.byte	DW_OP_shl, DW_OP_or
	find_pause DW_OP_breg_rsp, 0, DW_OP_deref
