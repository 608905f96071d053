; RUN: %opt -passes=hive-jumps %s | FileCheck %s

target triple = "aarch64-linux-musl"

declare i32 @setjmp(ptr) returns_twice
declare i32 @sigsetjmp(ptr, i32) returns_twice

; CHECK-LABEL: define i32 @two_sites(
; CHECK-NEXT: %[[SITES:.*]] = alloca [2 x
; CHECK-NEXT: call void @__hive_open_sites.hive.1(ptr %[[SITES]], i64 2)
; CHECK: call i32 @__hive_setjmp.hive.1(ptr %{{.*}}, ptr %buffer, i32 0) #[[TWICE:[0-9]+]]
; CHECK: call i32 @__hive_setjmp.hive.1(ptr %{{.*}}, ptr %buffer, i32 1) #[[TWICE]]
; CHECK-NEXT: call void @__hive_close_sites.hive.1(ptr %[[SITES]])
; CHECK-NEXT: ret
define i32 @two_sites(ptr %buffer) #0 {
  call i32 @setjmp(ptr %buffer)
  %result = call i32 @sigsetjmp(ptr %buffer, i32 1)
  ret i32 %result
}

; CHECK-LABEL: define void @host(
; CHECK-NEXT: call i32 @setjmp(
define void @host(ptr %buffer) {
  call i32 @setjmp(ptr %buffer)
  ret void
}

; CHECK: attributes #[[TWICE]] = { returns_twice }
attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
