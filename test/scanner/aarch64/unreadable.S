// A file with no verdict gets one clear line and status 2.
// DEFINE: %{says} = %exits 2 hive-scan %t.bad 2>&1 | FileCheck %s --check-prefix
// RUN: %vectors && cp %t %t.good

// RUN: rm -rf %t.bad && %{says} MISSING
// MISSING: hive-scan: error: {{.*}}.bad: No such file or directory
// RUN: mkdir %t.bad && %{says} FOLDER && rmdir %t.bad
// FOLDER: Is a directory

// RUN: cp %s %t.bad && %{says} TEXT
// RUN: head -c 0 %t > %t.bad && %{says} TEXT
// TEXT: not an ELF file

// RUN: head -c 20 %t > %t.bad && %{says} SHORT
// RUN: head -c 100 %t > %t.bad && %{says} SHORT
// RUN: head -c -1 %t > %t.bad && %{says} SHORT
// RUN: llvm-objcopy --strip-sections %t - | head -c -1 > %t.bad && %{says} SHORT
// SHORT: file is truncated: it ends before the end of the

// RUN: llvm-mc -triple=riscv64 -filetype=obj /dev/null -o %t.bad && %{says} FOREIGN
// FOREIGN: file is for another machine (riscv), not AArch64 or x86-64
// RUN: llvm-mc -triple=aarch64_be -filetype=obj /dev/null -o %t.bad && %{says} BIG
// BIG: not a 64-bit little-endian ELF file
// RUN: llvm-mc -triple=aarch64 -filetype=obj /dev/null -o %t.bad && %{says} OBJECT
// OBJECT: an object file, not a program
// RUN: ld.lld -e 0 %t.bad -o %t.bad && %{says} NOTE
// NOTE: no Hive note: it was not linked by hive-cc

// RUN: %vectors -DVERSION=99 -o %t.bad && %{says} VERSION
// VERSION: its Hive note has version 99
// RUN: %vectors -DCOUNT=3 -o %t.bad && %{says} DOMAINS
// DOMAINS: file is damaged: the Hive note's size does not match its domains
// RUN: %vectors -DFLAGS=0x8000 -o %t.bad && %{says} FLAGS
// RUN: %vectors -DMASKS=2 -o %t.bad && %{says} FLAGS
// FLAGS: unknown flags
// RUN: %vectors -DDOORS=32,0 -o %t.bad && %{says} RANGE
// RANGE: the Hive note has an impossible range

// The worst of several files decides, and bad usage is no verdict either.
// RUN: %exits 2 hive-scan %t.bad %t.good | FileCheck %s --check-prefix GOOD
// GOOD: .good: accepted
// RUN: %exits 2 hive-scan
// RUN: %exits 2 hive-scan --no-such-option %t.good
