; RUN: %opt -passes=hive-split-stack,verify -mtriple=x86_64-linux-gnu %s | FileCheck %s --check-prefixes=CHECK,X86
; RUN: %opt -passes=hive-split-stack,verify -mtriple=aarch64-linux-musl %s | FileCheck %s --check-prefixes=CHECK,ARM

declare void @use(ptr)

; The array lies above a larger object, and the canary right after it.
; CHECK-LABEL: define void @guarded(
; X86: %guard = load volatile i64, ptr addrspace(257) inttoptr (i64 40 to
; ARM: %guard = load volatile i64, ptr @__stack_chk_guard
; CHECK-NEXT: getelementptr i8, ptr %frame, i64 32
; CHECK-NEXT: store volatile i64 %guard
; CHECK-NEXT: %text{{.*}} = getelementptr i8, ptr %frame, i64 24
; CHECK: %canary = load volatile i64
; CHECK: icmp ne i64 %canary, %guard
; X86: "int3; nopl 18442(%rax)"
; ARM: "brk #18442"
; CHECK: tail call void @use(ptr null)
define void @guarded() sspstrong #0 {
  %text = alloca [8 x i8]
  %record = alloca {i64, i64, i64}
  call void @use(ptr %text)
  call void @use(ptr %record)
  tail call void @use(ptr null)
  ret void
}

; CHECK-LABEL: define void @only_dynamic(
; CHECK: %canary = load
define void @only_dynamic(i64 %n) ssp #0 {
  %text = alloca i8, i64 %n
  call void @use(ptr %text)
  ret void
}

; CHECK-LABEL: define void @no_array(
; CHECK-NOT: guard
; CHECK: ret void
define void @no_array() ssp #0 {
  %number = alloca i64
  call void @use(ptr %number)
  ret void
}

; The code generator must not add a canary of its own.
; CHECK-NOT: attributes {{.*}} ssp
attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
