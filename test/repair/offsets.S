// Offsets that only the linker knows: here -0x10fef1, or 0F 01 EF FF.
// RUN: %same %forms | FileCheck %s
// RUN: %same %forms -no-pie -s | FileCheck %s
// RUN: %same %forms -static -Wl,--gc-sections,-z,nostart-stop-gc | FileCheck %s
// CHECK-COUNT-8: wrpkru {{.*}} were repaired with a stub

#include "forms.inc"

#define DISTANCE 0x10fef1

	// A field of small functions, which the offsets below lead into.
	.type field, @function
field:
	.rept 64
	lea 1(%rax), %rax
	ret
	.fill 27, 1, 0xcc
	.endr
	.size field, . - field

	// Ends `size` bytes of instruction DISTANCE past the next small function.
	slot = 0
	.macro far size, text:vararg
	.org field + 32 * slot + DISTANCE - \size, 0xcc
	begin "\text"
	\text
	slot = slot + 2
	.endm
#define TARGET field + 32 * slot

	far 5, call TARGET
	// The return address is the program's business, not the test's.
	movq $0, -8(%rsp)
	finish
	far 5, {disp32} jmp TARGET
	finish
	far 6, {disp32} jc TARGET
	finish
	far 6, {disp32} jnz TARGET
	finish
	far 7, mov TARGET(%rip), %rdx
	finish
	far 8, vmovdqu TARGET(%rip), %ymm1
	finish
	far 7, cmpb $0x48, TARGET(%rip)
	finish
	far 7, lea TARGET(%rip), %rdx
	mov (%rdx), %rdx
	finish
