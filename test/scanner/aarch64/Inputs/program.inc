// The smallest program that the scanner accepts: a host, a trusted half, and
// the domains "one" and "two". A test adds code after `domain NAME` or
// `host NAME`, and changes the note by defining the macros below.

#include "format/hive_format.h"

#ifndef VERSION
#define VERSION HIVE_FORMAT_VERSION
#endif
#ifndef FLAGS
#define FLAGS 0
#endif
#ifndef COUNT
#define COUNT 2
#endif
#ifndef DOMAIN_FLAGS
#define DOMAIN_FLAGS 0
#endif
#ifndef MASKS
#define MASKS HIVE_MASKS_TUNED
#endif
#ifndef TRUSTED
#define TRUSTED trusted_start, trusted_end
#endif
#ifndef DOORS
#define DOORS doors, doors_end
#endif
#ifndef ROUTES
#define ROUTES 0x7e0000, 0x7e0018
#endif
#ifndef GATE
#define GATE gate
#endif
#ifndef CODE
#define CODE 0x800000, 0x810000
#endif
#ifndef DATA
#define DATA 0x7c0000, 0x7d0000
#endif
#ifndef DOOR
#define DOOR host_thunk, HIVE_HOST_PARTY
#endif

	.arch_extension memtag
	.arch_extension crypto
	.arch_extension sha3
	.arch_extension sme
	.arch_extension gcs
	.arch_extension ls64

	.macro function section, name
	.section \section, "ax", @progbits
	.type \name, @function
\name:
	.endm
	.macro domain name
	function .one, \name
	.endm
	.macro host name
	function .text, \name
	.endm

	.macro door thunk, party, arguments=16, flags=0
	.quad \thunk, \party
	.long \arguments, 16
	.quad \flags
	.endm

	.section .note.hive, "a", @note
	.p2align 3
	.long 5, 2f - 1f, HIVE_NOTE_TYPE
	.asciz HIVE_NOTE_NAME
	.p2align 3
1:	.long VERSION, FLAGS
	.quad COUNT, TRUSTED, DOORS, ROUTES, 0, 0
	.quad gate, gate, gate, GATE, 1b
	.quad name_one
	.long DOMAIN_FLAGS, MASKS
	.quad CODE, DATA, 0, 0, 0, 0
	.quad name_two
	.long 0, HIVE_MASKS_TUNED
	.quad 0x1800000, 0x1810000, 0x7d0000, 0x7e0000, 0, 0, 0, 0
2:

	.section .rodata
doors:	door thunk_one, 1
	door DOOR
doors_end:
name_one: .asciz "one"
name_two: .asciz "two"
	.p2align 4
last_constant: .quad 0

	.section .constants, "a"
	.quad 0

	.data
variable: .quad 0

	.globl _start
	host _start
	ret
	host host_thunk
	ret

	function .trusted, gate
	stg x0, [x0]
	function .trusted, not_a_gate
	msr tco, #0

	function .two, thunk_two
	ret
	domain thunk_one
	ret
