// Sequences that span instructions, which may be too short to hold a jump.
// RUN: %same %forms | FileCheck %s
// RUN: %same %forms -no-pie | FileCheck %s
// CHECK: wrpkru {{.*}} were repaired in place
// CHECK: were repaired with a stub

#include "forms.inc"

	// As in SM3 and other hashes.
	begin "rol; add"
	rol $15, %eax
	add %ebp, %edi
	finish

	begin "the end of a constant; add"
	mov $0x0f000000, %eax
	add %ebp, %edi
	finish

	begin "and; scasb; sub"
	and $15, %eax
	scasb
	sub %al, (%rsi)
	finish

	begin "in a loop"
	mov $3, %ecx
1:	and $15, %eax
	scasb
	sub %al, (%rsi)
	dec %ecx
	jnz 1b
	finish

	begin "after a branch target"
	jc 1f
	inc %edx
	and $15, %eax
1:	scasb
	sub %al, (%rsi)
	inc %rdx
	finish

	// 72 0F
	begin "a short branch"
	jc 1f
	scasb
	sub %al, (%rsi)
	.fill 4, 3, 0xc2ff48
1:	inc %eax
	finish

	begin "a case of a jump table"
	setc %al
	movzbl %al, %eax
	lea 3f(%rip), %rdx
	movslq (%rdx, %rax, 4), %rax
	add %rdx, %rax
	jmp *%rax
1:	and $15, %ecx
2:	scasb
	sub %cl, (%rbx)
	mov $0, %eax
	mov $0, %edx
	finish
	.section .rodata
3:	.long 1b - 3b, 2b - 3b
	.text

	begin "a computed goto"
	lea 1f(%rip), %rax
	jmp *%rax
1:	mov $0xef010f, %eax
	finish

	begin "a function with no type"
	call untyped
	movq $0, -8(%rsp)
	finish
untyped:
	mov $0xef010f, %eax
	ret

	// lld's own code has no symbols.
	begin "a procedure linkage table"
	jmp 1f
	.cfi_endproc
	.section .plt.sec, "ax", @progbits
1:	mov $0xef010f, %eax
	ret
