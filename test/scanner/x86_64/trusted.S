// The trusted code may use wrpkru, but nothing may hide there.
// RUN: %vectors -static && %rejected

	function .two, thunk_two
	ret

	trusted careless
	checked_wrpkru
	mov $0xef010f, %eax
// CHECK: 0x213011 in careless: 'movl $0xef010f, %eax': wrpkru is not an instruction of the trusted code
	rol $15, %eax
	add %ebp, %edi
// CHECK: 'roll $0xf, %eax; addl %ebp, %edi': wrpkru is not an instruction
	xrstor (%rax)
// CHECK: 'xrstor (%rax)': xrstor can open every protection key
	wrgsbase %rax
// CHECK: 'wrgsbaseq %rax': wrgsbase can
	checked_wrpkru

	// A wrpkru needs its check, and nothing may happen before that.
	.macro gate name, first, second=nop, jump=jne, target=refused
	trusted \name
	wrpkru
	\first
	\second
	\jump \target
	ret
	.endm
	gate no_check, nop
// CHECK: in no_check: 'wrpkru': wrpkru is not followed by a check of eax that traps
	gate other_register, nop, "test %ecx, %ecx"
// CHECK: in other_register: 'wrpkru': wrpkru is not followed
	gate other_register_too, nop, "cmp (%rcx), %r8d"
// CHECK: in other_register_too: 'wrpkru': wrpkru is not followed
	gate other_flags, "test %eax, %eax", "xor %ecx, %ecx"
// CHECK: in other_flags: 'wrpkru': wrpkru is not followed
	gate other_value, "mov $0, %ah", "test %eax, %eax"
// CHECK: in other_value: 'wrpkru': wrpkru is not followed
	gate other_value_too, cltq, "test %eax, %eax"
// CHECK: in other_value_too: 'wrpkru': wrpkru is not followed
	gate stores, "mov %rcx, (%rdi)", "test %eax, %eax"
// CHECK: in stores: 'wrpkru': wrpkru is not followed
	gate leaves, "jmp *%rdi", "test %eax, %eax"
// CHECK: in leaves: 'wrpkru': wrpkru is not followed
	gate asks_the_kernel, syscall, "test %eax, %eax"
// CHECK: in asks_the_kernel: 'wrpkru': wrpkru is not followed
	gate inverted, nop, "test %eax, %eax", je
// CHECK: in inverted: 'wrpkru': wrpkru is not followed
	gate no_trap, nop, "test %eax, %eax", jne, gate
// CHECK: in no_trap: 'wrpkru': wrpkru is not followed
	gate sound, nop, "test %eax, %eax"

	// An xrstor needs its check, to the last bit.
	.macro checked_xrstor components
	xrstor 0x48(%rsp)
	test $\components, %eax
	jnz 1f
	ret
1:	int3
	.endm
	trusted restores
	checked_xrstor 0x200
	trusted checks_another_bit
	checked_xrstor 0x100
// CHECK: in checks_another_bit: 'xrstor 0x48(%rsp)': xrstor can

	// A symbol does not make it an instruction.
	.byte 0xb8
	trusted inside_a_mov
	wrpkru
// CHECK: in inside_a_mov: 'wrpkru': wrpkru is not an instruction
	nop

	// Nor is anything known after bytes that do not decode.
	.byte 0x06
	trusted after_data
	wrpkru
// CHECK: in after_data: 'wrpkru': wrpkru is not an instruction
