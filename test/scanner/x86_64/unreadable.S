// A file with no verdict gets one clear line and status 2.
// DEFINE: %{says} = %exits 2 hive-scan %t.bad 2>&1 | FileCheck %s --check-prefix
// RUN: %vectors -static-pie

// RUN: head -c 100 %t > %t.bad && %{says} SHORT
// RUN: head -c -1 %t > %t.bad && %{says} SHORT
// RUN: llvm-objcopy --strip-sections %t - | head -c -1 > %t.bad && %{says} SHORT
// SHORT: file is truncated: it ends before the end of the

// RUN: llvm-mc -triple=x86_64 -filetype=obj /dev/null -o %t.bad && %{says} OBJECT
// OBJECT: an object file, not a program
// RUN: llvm-mc -triple=i386 -filetype=obj /dev/null -o %t.bad && %{says} NARROW
// RUN: llvm-mc -triple=x86_64-linux-gnux32 -filetype=obj /dev/null -o %t.bad && %{says} NARROW
// NARROW: not a 64-bit little-endian ELF file

// RUN: %vectors -static -DFLAGS=HIVE_IMAGE_MASKED_HOST -o %t.bad && %{says} FLAGS
// FLAGS: unknown flags

// RUN: llvm-objcopy --dump-section .dynamic=%t.tags %t %t.bad
// RUN: tr '\0' '\1' < %t.tags > %t.endless
// RUN: llvm-objcopy --update-section .dynamic=%t.endless %t %t.bad && %{says} ENDLESS
// ENDLESS: file is damaged: the dynamic segment has no end

	function .two, thunk_two
	ret
