// No random word gets through whose disassembly breaks the rules.
// RUN: %python %S/Inputs/random_words.py > %t.inc
// RUN: %vectors -DWORDS='"%t.inc"' -DCODE=0x800000,0x8a0000
// RUN: %exits 1 hive-scan --max-findings=0 %t 2> %t.findings
// RUN: llvm-objdump -d -j .one --no-show-raw-insn --no-print-imm-hex %t > %t.text
// RUN: %python %S/Inputs/random_words.py %t.findings %t.text

#include WORDS
