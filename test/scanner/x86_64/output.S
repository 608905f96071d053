// The verdict needs no symbols and no sections.
// RUN: %vectors -static-pie && %exits 1 hive-scan %t 2>&1 | FileCheck %s
// RUN: llvm-objcopy --strip-sections %t %t.stripped
// RUN: %exits 1 hive-scan %t.stripped 2>&1 | FileCheck %s --check-prefix=STRIPPED

	function .two, leak
	nop
	call . + 5 + 0x28ae0f

// CHECK:      .tmp: error: 0x212002 in leak: 'callq 0x49ce15': xrstor can open every protection key (it starts at byte 1 of this instruction)
// CHECK-NEXT: .tmp: rejected, 1 finding{{$}}

// STRIPPED: error: 0x212002: 'callq 0x49ce15': xrstor can
