// Moves registers to and from a message.

#include "message.h"
#include "runtime/monitors/pku/macros.inc"

.macro store_registers base, registers:vararg
	fxsave64 (\base)
	.set	.Loffset, MESSAGE_REGISTERS
	.irp	r, \registers
	mov	%\r, .Loffset(\base)
	.set	.Loffset, .Loffset + 8
	.endr
.endm

.macro load_registers base, registers:vararg
	fxrstor64 (\base)
	.set	.Loffset, MESSAGE_REGISTERS
	.irp	r, \registers
	mov	.Loffset(\base), %\r
	.set	.Loffset, .Loffset + 8
	.endr
.endm
