; RUN: llc -load %passes -verify-machineinstrs %s -o - | FileCheck %s

target triple = "aarch64-linux-musl"

; CHECK-LABEL: two_operands:
; CHECK:      and x14, x0, #0x7fffffffffffff
; CHECK-NEXT: orr x15, x18, x14
; CHECK-NEXT: and x14, x1, #0x7fffffffffffff
; CHECK-NEXT: orr x13, x18, x14
; CHECK:      stlr xzr, [x15]
; CHECK-NEXT: ldar xzr, [x13]
define void @two_operands(ptr %p, ptr %q) "hive-domain"="d" {
  call void asm "stlr xzr, $0; ldar xzr, $1", "=*Q,*m"(ptr elementtype(i64) %p, ptr elementtype(i64) %q)
  ret void
}

; CHECK-LABEL: read_and_write:
; CHECK:      bfxil x18, x0, #0, #56
; CHECK-NOT:  bfxil
; CHECK:      ldr xzr, [x18]
; CHECK-NEXT: str xzr, [x18]
define void @read_and_write(ptr %p) "hive-domain"="d" "hive-masks"="bfxil" {
  call void asm "ldr xzr, $1; str xzr, $0", "=*Q,*Q"(ptr elementtype(i64) %p, ptr elementtype(i64) %p)
  ret void
}
