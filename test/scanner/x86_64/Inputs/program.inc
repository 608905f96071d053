// The smallest program that the scanner accepts: a host, a trusted half, and
// the domains "one" and "two". A test adds code after `domain NAME`,
// `host NAME` or `trusted NAME`, and changes the note and the tables by defining
// the macros below.

#include "format/hive_format.h"

#ifndef FLAGS
#define FLAGS 0
#endif
#ifndef TRUSTED
#define TRUSTED 0x213000, 0x214000
#endif
#ifndef DOORS
#define DOORS 0x230000, 0x230040
#endif
#ifndef ROUTES
#define ROUTES 0x230040, 0x230058
#endif
#ifndef GATE
#define GATE 0
#endif
#ifndef CODE
#define CODE 0x211000, 0x212000
#endif
#ifndef DATA
#define DATA 0x231000, 0x232000
#endif
#ifndef LOCALS
#define LOCALS 0, 0
#endif
#ifndef DOOR
#define DOOR host_thunk, HIVE_HOST_PARTY
#endif
#ifndef ROUTE
#define ROUTE host_thunk, 1, thunk_one
#endif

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
	.macro trusted name
	function .trusted, \name
	.endm

	.macro door thunk, party
	.quad \thunk, \party
	.long 16, 16
	.quad 0
	.endm

	.section .note.hive, "a", @note
	.p2align 3
	.long 5, 2f - 1f, HIVE_NOTE_TYPE
	.asciz HIVE_NOTE_NAME
	.p2align 3
1:	.long HIVE_FORMAT_VERSION, FLAGS
	.quad 2, TRUSTED, DOORS, ROUTES, 0, 0
	.quad 0, 0, 0, GATE, 0x201018
	.quad 0x202000, 0, CODE, DATA, 0, 0, LOCALS
	.quad 0x202004, 0, 0x212000, 0x213000, 0x232000, 0x233000, 0, 0, 0, 0
2:

	.section .names, "a"
	.asciz "one", "two"

	.section .doors, "aw"
	.p2align 3
	door thunk_one, 1
	door DOOR
	.section .routes, "aw"
	.p2align 3
	.quad ROUTE

	.section .data.rel.ro, "aw"
	.quad 0
	.data
	.quad 0

	.globl _start
	host _start
	ret
	host host_thunk
	ret

	.macro checked_wrpkru
	wrpkru
	test %eax, %eax
	jnz refused
	.endm
	trusted gate
	checked_wrpkru
	ret
refused: int3

	domain thunk_one
	ret
