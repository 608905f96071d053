// Bytes that no section or function owns, and sequences that two of them share.
// RUN: %vectors -static && %rejected
// RUN: llvm-readelf --segments %t | FileCheck %s --check-prefix=SEGMENTS
// SEGMENTS: LOAD {{.*}} 0x0000000000212000 {{.*}} R E

	// From one section, and page, to the next.
	host fills_its_page
	.org 0xfff, 0x90
	.byte 0x0f
// CHECK: 0x210fff in fills_its_page: '{{.*}}': wrpkru can
	.section .one.first, "ax", @progbits
	.byte 0x01, 0xef

	// In the padding between functions.
	domain sized
	ret
	.size sized, . - sized
	xrstor (%rax)
// CHECK: error: 0x211004: 'xrstor (%rax)': xrstor can

	// From one segment to the next.
	domain fills_its_segment
	.org 0xffc, 0x90
	.byte 0xf3, 0x48
// CHECK: 0x211ffe in fills_its_segment: 'wrfsbaseq %rax': wrfsbase can
	function .two, thunk_two
	.byte 0x0f, 0xae, 0xd0

	// Out of the trusted code.
	trusted fills_the_trusted_code
	.org 0xffe, 0x90
	.byte 0x0f, 0x01
// CHECK: 0x213ffe in fills_the_trusted_code: 'wrpkru': wrpkru is not an instruction of the trusted code
	function .last, after_the_trusted_code
	.byte 0xef
