; RUN: %opt -passes=hive-private-functions %s | FileCheck %s --implicit-check-not=alias

target triple = "aarch64-linux-musl"

@pointer = global ptr @address_taken

; CHECK: @external.hive.1 = alias void (), ptr @external

; CHECK-LABEL: define void @external(
; CHECK-NEXT: %x18 = call i64 @llvm.read_register
; CHECK-NEXT: icmp eq i64 %x18, 0
; CHECK: call void asm sideeffect "brk #18432", ""()
; CHECK-NEXT: unreachable
define void @external() #0 {
  call void @only_called()
  ret void
}

; CHECK-LABEL: @replaceable(
; CHECK: brk
define weak void @replaceable() #0 {
  ret void
}

; CHECK-LABEL: @address_taken(
; CHECK: brk
define internal void @address_taken() #0 {
  ret void
}

; CHECK-LABEL: @only_called(
; CHECK-NEXT: ret void
define internal void @only_called() #0 {
  ret void
}

attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
