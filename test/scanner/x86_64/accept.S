// Every kind of link is accepted, with the neighbours of what is forbidden.
// RUN: %vectors -static && hive-scan %t | FileCheck %s --implicit-check-not=libraries
// RUN: %vectors -static-pie && hive-scan %t | FileCheck %s --implicit-check-not=libraries
// RUN: %vectors -static-pie -Wl,-z,pack-relative-relocs && hive-scan %t | FileCheck %s

// RUN: clang --target=x86_64-linux-gnu -fuse-ld=lld -nostdlib -shared %S/Inputs/library.s -o %t.so
// RUN: %vectors -DDYNAMIC -no-pie %t.so && hive-scan %t | FileCheck %s --check-prefixes=CHECK,DYNAMIC
// RUN: %vectors -DDYNAMIC -pie %t.so && hive-scan %t | FileCheck %s --check-prefixes=CHECK,DYNAMIC

// RUN: llvm-objcopy --strip-sections %t %t.stripped && hive-scan %t.stripped | FileCheck %s

// CHECK:        accepted, 2 doors
// CHECK-NEXT:   host       4096 bytes cannot change keys
// CHECK-NEXT:   domain one 4096 bytes cannot change keys
// CHECK-NEXT:   domain two 4096 bytes cannot change keys
// CHECK-NEXT:   runtime    4096 bytes trusted with wrpkru
// DYNAMIC-NEXT: Its shared libraries are not checked

	function .two, thunk_two
	ret

	domain neighbours
	rdpkru
	lfence
	xsave (%rax)
	xsavec (%rax)
	xsaveopt (%rax)
	fxrstor (%rax)
	ldmxcsr (%rax)
	stmxcsr (%rax)
	rdfsbase %rax
	rdgsbase %rax
	incsspq %rax
	// It is privileged.
	xrstors (%rax)
	// These can only load a base from a descriptor.
	mov %ax, %fs
	pop %gs
	lgs (%rax), %eax
	// No F3, an F3 that is no prefix of it, and one too far back.
	.byte 0x48, 0x0f, 0xae, 0xd0
	.byte 0xf3, 0x90, 0x0f, 0xae, 0xd0
	.byte 0xf3
	.fill 12, 1, 0x2e
	.byte 0x0f, 0xae, 0xd0
	// REX2, with the other opcode map.
	.byte 0xd5, 0x7f, 0x01, 0xef

#ifdef DYNAMIC
	host imports
	call imported_function@PLT
	mov imported_variable@GOTPCREL(%rip), %rax
#endif

	trusted second_gate
	xor %ecx, %ecx
	wrpkru
	cmp $0x55555554, %eax
	{disp32} jne refused
	trusted third_gate
	wrpkru
	and $15, %ecx
	jz refused
	cmp (%r9, %rcx, 4), %eax
	jne refused

	// Data is not code.
	.section .rodata
	wrpkru
	.data
	xrstor (%rax)
