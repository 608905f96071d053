// The trusted code may use wrpkru, but nothing may hide there.
// RUN: %vectors -static && %rejected

	function .two, thunk_two
	ret

	trusted careless
	wrpkru
	mov $0xef010f, %eax
// CHECK: 0x213008 in careless: 'movl $0xef010f, %eax': wrpkru is not an instruction of the trusted code
	rol $15, %eax
	add %ebp, %edi
// CHECK: 'roll $0xf, %eax; addl %ebp, %edi': wrpkru is not an instruction
	xrstor (%rax)
// CHECK: 'xrstor (%rax)': xrstor can open every protection key
	wrgsbase %rax
// CHECK: 'wrgsbaseq %rax': wrgsbase can
	wrpkru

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
