// The benchmark's count and model agree with a loop that can be worked out on
// paper: 10,000 turns of 6 instructions, bound by two dependent multiplications
// of 2 cycles each. The call must not cost llvm-mca's default of 100 cycles.
//
// RUN: clang -O1 -shared -fPIC %src/bench/aarch64/trace.c -o %t.so
// RUN: llvm-mc -triple=aarch64 -filetype=obj %s -o %t.o
// RUN: ld.lld %t.o -o %t
// RUN: env PYTHONPATH=%src/bench %python -B %S/Inputs/measure.py %t.so %t \
// RUN:   | FileCheck %s --match-full-lines
//
// CHECK: instructions: 60004
// CHECK: windows: 6
// CHECK: thousands of cycles: 40

	.globl	_start
_start:
	mov	x1, #10000
1:	bl	fourth_power
	subs	x1, x1, #1
	b.ne	1b
	mov	x0, #0
	mov	x8, #94 // exit_group
	svc	#0

fourth_power:
	mul	x2, x2, x2
	mul	x2, x2, x2
	ret
