; RUN: %opt -passes=hive-private-functions %s | FileCheck %s --implicit-check-not=alias

target triple = "aarch64-linux-musl"

@pointer = global ptr @address_taken

; CHECK: @external.hive.1 = alias void (), ptr @external

; "cbnz x18, .+8" and "brk #0x4800".
; CHECK-LABEL: define void @external(
; CHECK-SAME: prologue [2 x i32] [i32 -1258291118, i32 -735510528]
define void @external() #0 {
  call void @only_called()
  ret void
}

; CHECK-LABEL: @replaceable(
; CHECK-SAME: prologue
define weak void @replaceable() #0 {
  ret void
}

; CHECK-LABEL: @address_taken(
; CHECK-SAME: prologue
define internal void @address_taken() #0 {
  ret void
}

; CHECK-LABEL: define internal void @only_called(
; CHECK-NOT: prologue
; CHECK: ret void
define internal void @only_called() #0 {
  ret void
}

attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
