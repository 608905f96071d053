// Each kind of instruction whose constant or displacement spells a forbidden one.
// RUN: %same %forms | FileCheck %s
// CHECK-DAG: the bytes of wrpkru at 0x{{.*}} were repaired with a stub
// CHECK-DAG: the bytes of xrstor at
// CHECK-DAG: the bytes of wrfsbase at
// CHECK-DAG: the bytes of wrgsbase at

#include "forms.inc"

	.irp k, 0xef010f, 0x28ae0f11, -0x10fef1, 0xd0ae0ff3-(1<<32), 0xd8ae0ff3-(1<<32), 0xef0180d5-(1<<32)
	.irp op, addl, orl, adcl, sbbl, andl, subl, xorl, cmpl, testl, movl
	.irp to, %eax, %esi, %r13d
	form \op $(\k), \to
	.endr
	.endr
	.irp op, addq, sbbq, andq, cmpq, testq, movq
	.irp to, %rax, %rbp, %r8, (%rsi), 8(%rsp), -128(%rsp), 0xef010f(%r12)
	form \op $(\k), \to
	.endr
	.endr
	form lock addl $(\k), (%rdi)
	form imul $(\k), %eax, %eax
	form imul $(\k), %rsi, %r9
	form imul $(\k), 16(%rsp), %rsi
	form imul $(\k), 0x28ae0f(%r9), %edi

	begin "push \k"
	push $(\k)
	pop %rax
	finish
	.endr

	.irp k, 0xef010f, 0xef010f1122, 0xef010f1122334455, 0x28ae0f00ef010f, 0x0f01ef0f01ef010f
	form movabs $\k, %rax
	form movabs $\k, %r15
	.endr

	.irp d, 0xef010f, 0x28ae0f, -0x10fef1
	.irp base, %rax, %rsp, %rbp, %rsi, %r8, %r12, %r13
	.irp op, lea, mov, add, xchg, movzbq, cmovc
	form \op \d(\base), %rsi
	.endr
	form mov %rdi, \d(\base)
	form movb $1, \d(\base)
	form movw $0x1234, \d(\base)
	form shlq %cl, \d(\base)
	form lock cmpxchg8b \d(\base)
	form movups \d(\base), %xmm1
	form vpermilps $0x1b, \d(\base), %ymm1
	form vmovdqu %ymm1, \d(\base)
	form pinsrb $3, \d(\base), %xmm1
	.endr
	form mov \d(%rax), %ah
	form mov %bh, \d(%rsi)
	form mov \d(%eax), %ecx
	form mov \d(,%rdi), %ecx
	form lea \d(%rsi, %rdi, 4), %rax
	form lea \d(%r9, %r10, 8), %eax
	form lea \d(,%r12, 2), %rdx
	form lea \d, %rax
	.endr

	form mov 0x62ef010f, %ecx
	form movabs 0x62ef010f, %al
	form movabs 0x62ef010f, %rax
	form movabs %eax, 0x62ef010f

	// The ModRM byte, a displacement and a constant can each hold a part.
	form movl $0xef01, 15(%rdi)
	form orl $0xef01, (%rdi)
	form orw $0xef01, (%rdi)
	form movw $0x28ae, 15(%rsp)
	form movb $0xef, 0x010f0000(%rax)
