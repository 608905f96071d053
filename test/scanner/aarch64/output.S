// Findings name address, function, instruction and reason.
// RUN: %vectors && %exits 1 hive-scan %t 2>&1 | FileCheck %s
// RUN: %exits 1 hive-scan --max-findings=1 %t 2>&1 | FileCheck %s --check-prefix=ONE

// The verdict needs no symbols and no sections.
// RUN: llvm-objcopy --strip-sections %t %t.stripped
// RUN: %exits 1 hive-scan %t.stripped 2>&1 | FileCheck %s --check-prefix=STRIPPED

	domain leak
	ldr x0, [x0]
label:	svc #0
	.size leak, . - leak

// CHECK:      .tmp: error: 0x800004 in leak: 'ldr x0, [x0]': the address is not masked
// CHECK-NEXT: .tmp: error: 0x800008 in leak: 'svc #0': a domain may not make system calls
// CHECK-NEXT: .tmp: rejected, 2 findings{{$}}

// ONE:      error: 0x800004
// ONE-NEXT: rejected, 2 findings (1 not shown)

// STRIPPED: error: 0x800004: 'ldr x0, [x0]': the address is not masked
