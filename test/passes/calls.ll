; RUN: %opt -passes=hive-calls %s | FileCheck %s

target triple = "aarch64-linux-musl"

; CHECK: { ptr @compare, ptr @__hive_party.hive.1, ptr @compare.hive.1 }, section ".hive.routes"
; CHECK: @unknown.hive-door = extern_weak constant

declare void @unknown(i32)
declare void @variadic(...)
declare void @compare()
declare void @__hive_request()

; CHECK-LABEL: define ptr @direct(
; CHECK-NEXT: call void @unknown.hive.1(i32 0)
; CHECK-NEXT: call void @host.out.{{[0-9]+}}.hive.1()
; CHECK-NEXT: call void @__hive_request()
; CHECK-NEXT: ret ptr @compare
define ptr @direct() #0 {
  call void @unknown(i32 poison)
  call void @host()
  call void @__hive_request()
  ret ptr @compare
}

; CHECK-LABEL: define i32 @indirect(
; CHECK-NEXT: %[[DIFFERENCE:.*]] = call i64 asm "eor $0, $1, x30", "=r,r"(ptr %f)
; CHECK-NEXT: %[[WINDOW:.*]] = lshr i64 %[[DIFFERENCE]], 23
; CHECK-NEXT: %inside = icmp eq i64 %[[WINDOW]], 0
; CHECK: %marked = icmp eq i32 %mark, [[MARK:[0-9]+]]
; CHECK: notail call i32 %f(i32 7)
; CHECK: call i32 @[[ROUTER:__hive_router.[0-9]+.hive.1]](i32 7, ptr %f)
; CHECK: phi i32
define i32 @indirect(ptr %f) #0 {
  %r = tail call i32 %f(i32 7)
  ret i32 %r
}

; CHECK-LABEL: define void @call_variadic(
; CHECK-NEXT: %[[COPY:.*]] = call ptr asm "", "=r,0"(ptr @variadic.hive.1)
; CHECK: select i1 %{{.*}}, ptr @variadic, ptr %[[COPY]]
; CHECK: call void @__hive_router.{{[0-9]+}}.hive.1(double 1.0{{.*}}, ptr
define void @call_variadic() #0 {
  call void (...) @variadic(double 1.0)
  ret void
}

; The host never branches directly into a domain.
; CHECK-LABEL: define void @host(
; CHECK-NEXT: %[[HIDDEN:.*]] = call ptr asm "", "=r,0"(ptr @call_variadic)
; CHECK-NEXT: call void %[[HIDDEN]]()
define void @host() {
  call void @call_variadic()
  ret void
}

; CHECK: declare extern_weak void @compare.hive.1()

; CHECK-LABEL: define weak dso_local void @unknown.hive.1(i32 %0)
; CHECK: %[[TARGET:.*]] = call ptr asm "", "=r,0"(ptr @unknown)
; CHECK: notail call void %[[TARGET]](i32 %0)
; CHECK: %[[DOOR:.*]] = select i1 %{{.*}}, ptr @[[OUT:__hive_call_out.[0-9]+.hive-door]], ptr @unknown.hive-door
; CHECK: %door = select i1 %fits, ptr %[[DOOR]], ptr @[[OUT]]
; CHECK: call void @__hive_cross(ptr %door, ptr %message, ptr %[[TARGET]])

; CHECK-LABEL: define internal void @__hive_call_out.1.thunk(
; CHECK: call void %target(i32 %

; CHECK: define internal i32 @[[ROUTER]](i32 %0, ptr %pointer)
; CHECK: %route = call ptr @__hive_route_marked.hive.1(ptr %pointer, i64 -[[MARK]])
; CHECK: notail call i32 %route(i32 %0)
; CHECK: call void @__hive_cross(ptr %door, ptr %message, ptr %pointer)

attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
