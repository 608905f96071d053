// What is meant to run, or may be data, is left for the scanner to reject.
// RUN: rm -f %t
// RUN: not %x86_cc %forms -Wl,--no-gc-sections -o %t 2>&1 | FileCheck %s --implicit-check-not='cannot be repaired'
// RUN: test ! -e %t

#include "forms.inc"

	.macro function name
	.type \name, @function
\name:
	.endm

// CHECK: note: the bytes of wrpkru at 0x{{.*}} in reads_its_table cannot be repaired: they may be data
	function reads_its_table
	lea 1f(%rip), %rax
	ret
1:	mov $0xef010f, %eax
	ret
	.size reads_its_table, . - reads_its_table

// CHECK: note: the bytes of wrpkru at 0x{{[0-9a-f]+}} cannot be repaired: they are in no function
table:	.byte 0xb8, 0x0f, 0x01, 0xef, 0x00

// CHECK: note: the bytes of wrpkru at 0x{{.*}} in jumps_inside cannot be repaired
	function jumps_inside
	jc 1f + 1
1:	mov $0xc3ef010f, %eax
	ret
	.size jumps_inside, . - jumps_inside

// An exception could enter between these, and each is too short for a jump.
// CHECK: note: the bytes of xrstor at 0x{{.*}} cannot be repaired: the instructions cannot move
	begin "landing pads"
	.cfi_lsda 0x1b, exception_table
	and $15, %eax
	scasb
	sub %al, (%rsi)
	finish
	.section .rodata
exception_table:
	.byte 0xff, 0xff, 1, 0
	.text

// CHECK: error: {{.*}} 'wrpkru': wrpkru can open every protection key
	form wrpkru
// CHECK: error: {{.*}} 'xrstor (%rdi)': xrstor can
	form xrstor (%rdi)
// CHECK: error: {{.*}} 'wrgsbaseq %rax': wrgsbase can
	form wrgsbase %rax

// Only glibc's trampolines are sent to the gate.
// CHECK: error: {{.*}} 'xrstor 0x40(%rsp)': xrstor can
	begin "like glibc"
	xor %edx, %edx
	xrstor 0x40(%rsp)
	finish
// CHECK: rejected, 8 findings
