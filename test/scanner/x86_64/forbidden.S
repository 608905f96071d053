// Forbidden instructions, wherever they start.
// RUN: %vectors -static && %rejected
// RUN: %vectors -static-pie && %rejected

	host in_host
	wrpkru
// CHECK: 0x210002 in in_host: 'wrpkru': wrpkru can open every protection key{{$}}

	domain real
	wrpkru
// CHECK: 0x211001 in real: 'wrpkru': wrpkru can open every protection key{{$}}
	xrstor (%rax)
// CHECK: 'xrstor (%rax)': xrstor can open every protection key{{$}}
	xrstor64 8(%r15)
// CHECK: 'xrstor64 0x8(%r15)': xrstor can open every protection key{{$}}
	xrstor 0x1000(%rdi)
// CHECK: 'xrstor 0x1000(%rdi)': xrstor can
	wrfsbase %eax
// CHECK: 'wrfsbasel %eax': wrfsbase can move a segment's base{{$}}
	wrgsbase %r15
// CHECK: 'wrgsbaseq %r15': wrgsbase can move a segment's base{{$}}

	domain prefixes
	.byte 0xf3, 0x66, 0x2e, 0x67, 0x41, 0x48, 0x0f, 0xae, 0xd0
// CHECK: in prefixes: '{{.*}}': wrfsbase can
	domain longest
	.byte 0xf3
	.fill 11, 1, 0x2e
	.byte 0x0f, 0xae, 0xdf
// CHECK: in longest: '{{.*}}': wrgsbase can
	domain conflicting
	.byte 0xf3, 0xf2, 0x0f, 0xae, 0xd8
// CHECK: in conflicting: '{{.*}}': wrgsbase can

	domain rex2
	.byte 0xd5, 0x80, 0x01, 0xef
// CHECK: in rex2: 'wrpkru': wrpkru can
	wrfsbase %r16
// CHECK: in rex2: 'wrfsbaseq %r16': wrfsbase can

	domain hidden
	mov $0xef010f, %eax
// CHECK: in hidden: 'movl $0xef010f, %eax': wrpkru can open every protection key (it starts at byte 1 of this instruction)
	lea 0x2fae0f00(%rbx), %rcx
// CHECK: 'leaq 0x2fae0f00(%rbx), %rcx': xrstor can {{.*}} (it starts at byte 4 of
	movabs $0xd8ae0f48f3, %rax
// CHECK: 'movabsq $0xd8ae0f48f3, %rax': wrgsbase can {{.*}} (it starts at byte 2 of
	stui
// CHECK: 'stui': wrpkru can {{.*}} (it starts at byte 1 of
	rol $15, %eax
	add %ebp, %edi
// CHECK: 'roll $0xf, %eax; addl %ebp, %edi': wrpkru can {{.*}} (its bytes span these instructions)

	function .two, thunk_two
	ret
