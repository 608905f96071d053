// The parts of setjmp and longjmp that need the caller's own registers. A save
// also has the lane's record of the running call.
//
// Here rdi is the site, r8 the lane, r9 the end of a save and r10 an sp.

#include "../shared.inc"
#include "runtime/monitors/pku/lanes.h"
#include "runtime/monitors/pku/saves.inc"

#define SAVE_PC (-HIVE_SAVE_SIZE + 48)
#define SAVE_TOP (SAVE_PC + 8)
#define SAVE_DEPTH (SAVE_PC + 16)

.macro each_register do
	.set	.Lslot, -HIVE_SAVE_SIZE
	.irp	r, rbx, rbp, r12, r13, r14, r15
	\do	%\r, .Lslot(%r9)
	.set	.Lslot, .Lslot + 8
	.endr
.endm

.macro each_lane_word do
	.set	.Lslot, SAVE_TOP
	.irp	offset, LANE_TOP, LANE_DEPTH, LANE_FRAME, HIVE_LANE_DATA_SP
	\do	\offset(%r8), .Lslot(%r9)
	.set	.Lslot, .Lslot + 8
	.endr
#if HIVE_FOR_INSTANCES
	\do	HIVE_LANE_POST+HIVE_LANE_DATA_SP(%r8), .Lslot(%r9)
#endif
.endm

.macro load register, slot
	mov	\slot, \register
.endm

// Uses rcx.
.macro store_word word, slot
	mov	\word, %rcx
	mov	%rcx, \slot
.endm

.macro load_word word, slot
	store_word \slot, \word
.endm

.macro trap reason
	int3
	nopl	HIVE_TRAP_BASE + \reason(%rax)
	ud2
.endm

// Drops the saves below sp plus `offset`, and starts at the latest that is left.
.macro start offset
	mov	%rsp, %r8
	and	$-(1 << HIVE_LANE_BITS), %r8
	lea	\offset(%rsp), %r10
	drop_saves %r8, %r10
	lea	HIVE_SAVES(%r8, %rax), %r9
.endm

.macro if_no_more target
	lea	HIVE_SAVES(%r8), %rcx
	cmp	%rcx, %r9
	je	\target
.endm

.macro find_save
	start	8
	jmp	2f
1:	sub	$HIVE_SAVE_SIZE, %r9
2:	if_no_more .Lmissing
	cmp	SAVE_SITE(%r9), %rdi
	jne	1b
.endm

	landing_door aw

// The site may have a save already, among those of this frame.
function PRIVATE(__hive_setjmp)
	start	8
1:	if_no_more 2f
	cmp	SAVE_SP(%r9), %r10
	jne	2f
	cmp	SAVE_SITE(%r9), %rdi
	je	3f
	sub	$HIVE_SAVE_SIZE, %r9
	jmp	1b
2:	cmp	$HIVE_SAVES_SIZE, %rax
	jae	4f
	add	$HIVE_SAVE_SIZE, %rax
	lea	HIVE_SAVES(%r8, %rax), %r9
3:	each_register mov
	each_lane_word store_word
	store_word (%rsp), SAVE_PC(%r9)
	mov	%rdi, SAVE_SITE(%r9)
	mov	%r10, SAVE_SP(%r9)
	mov	%rax, LANE_SAVES_USED(%r8)
	jmp	PRIVATE(hive_finish_setjmp)
4:	trap	HIVE_TRAP_STACK_OVERFLOW
end PRIVATE(__hive_setjmp)

function PRIVATE(__hive_close_sites)
	start	9
	jmp	PRIVATE(hive_finish_close)
end PRIVATE(__hive_close_sites)

// If the domain has called out since, other lanes may hold calls that now end.
function PRIVATE(hive_unwind_gates)
	find_save
	mov	LANE_TOP(%r8), %rax
	cmp	SAVE_TOP(%r9), %rax
	jne	1f
	ret
1:	mov	SAVE_DEPTH(%r9), %rdx
	mov	%r8, %rsi
	shr	$HIVE_THREAD_BITS, %rsi
	and	$HIVE_MAX_THREADS - 1, %esi
	mov	$HIVE_REQUEST_DROP_CALLS, %edi
	jmp	__hive_request
.Lmissing:
	trap	HIVE_TRAP_BAD_JUMP
end PRIVATE(hive_unwind_gates)

function PRIVATE(hive_finish_longjmp)
	.cfi_undefined %rip
	find_save
	mov	SAVE_SP(%r9), %r10
	drop_saves %r8, %r10
	each_register load
	each_lane_word load_word
	mov	%esi, %eax
	mov	%r10, %rsp
	jmp	*SAVE_PC(%r9)
end PRIVATE(hive_finish_longjmp)
