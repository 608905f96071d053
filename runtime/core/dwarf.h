/* DWARF's numbers, for the unwind rules that the gates write by hand. */
#ifndef HIVE_DWARF_H
#define HIVE_DWARF_H

#define DW_CFA_def_cfa_expression 0x0f
#define DW_CFA_expression 0x10
#define DW_CFA_offset 0x80

#define DW_OP_deref 0x06
#define DW_OP_constu 0x10
#define DW_OP_consts 0x11
#define DW_OP_dup 0x12
#define DW_OP_and 0x1a
#define DW_OP_or 0x21
#define DW_OP_plus_uconst 0x23
#define DW_OP_shl 0x24
#define DW_OP_bra 0x28
#define DW_OP_eq 0x29
#define DW_OP_skip 0x2f
#define DW_OP_breg0 0x70

#endif
