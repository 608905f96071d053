// A shared library needs no note, and none of it is trusted.
// DEFINE: %{library} = clang --target=x86_64-linux-gnu -fuse-ld=lld -nostdlib -shared -s %s -o %t

// RUN: %{library} && hive-scan --library %t | FileCheck %s --check-prefix=CLEAN
// CLEAN: .tmp: accepted{{$}}
// RUN: %exits 2 hive-scan %t 2>&1 | FileCheck %s --check-prefix=NOTE
// NOTE: no Hive note: it was not linked by hive-cc, or has no domain

// RUN: %{library} -DARMED && %exits 1 hive-scan --library %t 2>&1 | FileCheck %s
// CHECK: in exported: 'wrpkru': wrpkru can open every protection key

// RUN: %{library} -Wl,-z,execstack
// RUN: %exits 1 hive-scan --library %t 2>&1 | FileCheck %s --check-prefix=STACK
// STACK: the stack is both writable and executable

	.globl exported
	.type exported, @function
exported:
#ifdef ARMED
	wrpkru
#endif
	ret
