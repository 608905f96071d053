; The host's accesses are masked, but its branches and its stack are its own.
; RUN: llc -load %passes -verify-machineinstrs %s -o - \
; RUN:   | FileCheck %s --implicit-check-not=bfxil

target triple = "aarch64-linux-musl"

; CHECK-LABEL: host:
; CHECK:      add [[SUM:x[0-9]+]], {{x[0-9]+|sp}}, x1
; CHECK-NEXT: and x14, [[SUM]], #0x7fffffffffffff
; CHECK-NEXT: strb wzr, [x18, x14]
; CHECK:      blr x8
; CHECK:      ldr x30, [sp
define void @host(ptr %f, i64 %i) "hive-masked-host" {
  %buffer = alloca [32 x i8]
  %p = getelementptr i8, ptr %buffer, i64 %i
  store i8 0, ptr %p
  call void %f(ptr %buffer)
  ret void
}
