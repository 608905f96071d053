// The registers of a site, and the lane's record of the running call.

#include "../shared.inc"
#include "runtime/monitors/pku/lanes.h"

#define SAVED_SP (SITE_REGISTERS + 48)
#define SAVED_PC (SITE_REGISTERS + 56)
#define SAVED_TOP (SAVED_PC + 8)
#define SAVED_DEPTH (SAVED_PC + 16)

.macro each_register do
	.set	.Lslot, SITE_REGISTERS
	.irp	r, rbx, rbp, r12, r13, r14, r15
	\do	%\r, .Lslot(%rdi)
	.set	.Lslot, .Lslot + 8
	.endr
.endm

// Uses rax and rcx.
.macro each_lane_word do
	mov	%rsp, %rcx
	and	$-(1 << HIVE_LANE_BITS), %rcx
	.set	.Lslot, SAVED_TOP
	.irp	offset, LANE_TOP, LANE_DEPTH, LANE_FRAME, HIVE_LANE_DATA_SP
	\do	\offset(%rcx), .Lslot(%rdi)
	.set	.Lslot, .Lslot + 8
	.endr
#if HIVE_FOR_INSTANCES
	\do	HIVE_LANE_POST+HIVE_LANE_DATA_SP(%rcx), .Lslot(%rdi)
#endif
.endm

.macro load register, slot
	mov	\slot, \register
.endm

.macro store_word word, slot
	mov	\word, %rax
	mov	%rax, \slot
.endm

.macro load_word word, slot
	store_word \slot, \word
.endm

	landing_door aw

function PRIVATE(__hive_setjmp)
	each_register mov
	each_lane_word store_word
	lea	8(%rsp), %rax
	mov	%rax, SAVED_SP(%rdi)
	store_word (%rsp), SAVED_PC(%rdi)
	jmp	PRIVATE(hive_finish_setjmp)
end PRIVATE(__hive_setjmp)

// If the domain has called out since, other lanes may hold calls that now end.
function PRIVATE(hive_unwind_gates)
	mov	%rsp, %rsi
	and	$-(1 << HIVE_LANE_BITS), %rsi
	mov	LANE_TOP(%rsi), %rax
	cmp	SAVED_TOP(%rdi), %rax
	jne	1f
	ret
1:	mov	SAVED_DEPTH(%rdi), %rdx
	shr	$HIVE_THREAD_BITS, %rsi
	and	$HIVE_MAX_THREADS - 1, %esi
	mov	$HIVE_REQUEST_DROP_CALLS, %edi
	jmp	__hive_request
end PRIVATE(hive_unwind_gates)

function PRIVATE(hive_finish_longjmp)
	.cfi_undefined %rip
	each_register load
	mov	SAVED_PC(%rdi), %rdx
	mov	SAVED_SP(%rdi), %r8
	each_lane_word load_word
	mov	%esi, %eax
	mov	%r8, %rsp
	jmp	*%rdx
end PRIVATE(hive_finish_longjmp)
