; RUN: %opt -passes=hive-entries %s | FileCheck %s

target triple = "aarch64-linux-musl"

; CHECK: @pointer = global ptr @add
@pointer = global ptr @add

; CHECK: @add.hive-door = dso_local constant {{.*}} { ptr @add.thunk.hive.1, ptr @__hive_party.hive.1, i32 16, i32 16, i64 0 }, section ".hive.doors"
; CHECK: { ptr @add, ptr @__hive_party.hive.1, ptr @add.hive.1 }, section ".hive.routes"
; CHECK: { ptr @add, ptr null, ptr @add.hive-door }, section ".hive.routes"
; CHECK: @replaceable.weak.hive-door = internal constant {{.*}} i32 0, i32 0, i64 0 }
; CHECK: @large.hive-door = {{.*}} i32 48, i32 32, i64 0 }

; CHECK-LABEL: define i32 @add.hive.1(
define i32 @add(i1 %flag, i64 %n) #1 {
  ret i32 1
}

; CHECK-LABEL: define internal void @replaceable.weak.hive.1(
define weak void @replaceable() #1 {
  ret void
}

define void @large(ptr sret([3 x i64]) %result, ptr "hive-size"="40" %copy) #1 {
  ret void
}

; CHECK-LABEL: define void @own(
; CHECK-NEXT: call i32 @add.hive.1(
; CHECK-NEXT: call void @replaceable()
define void @own() #0 {
  call i32 @add(i1 true, i64 2)
  call void @replaceable()
  ret void
}

; CHECK-LABEL: define i32 @add(i1 %0, i64 %1)
; CHECK-NEXT: %message = alloca [16 x i8], align 16
; CHECK-NEXT: call void @llvm.memset.inline{{.*}} %message, i8 0, i64 16
; CHECK-NEXT: %[[BYTE:.*]] = zext i1 %0 to i8
; CHECK-NEXT: store i8 %[[BYTE]], ptr %message
; CHECK-NEXT: %[[SECOND:.*]] = getelementptr inbounds i8, ptr %message, i64 8
; CHECK-NEXT: store i64 %1, ptr %[[SECOND]]
; CHECK-NEXT: call void @__hive_enter(ptr @add.hive-door, ptr %message)
; CHECK-NEXT: %[[RESULT:.*]] = load i32, ptr %message
; CHECK-NEXT: ret i32 %[[RESULT]]

; CHECK-LABEL: define internal void @add.thunk.hive.1(ptr %message, ptr %target)
; CHECK: trunc i8 %{{.*}} to i1
; CHECK: %[[RESULT:.*]] = call i32 @add.hive.1(
; CHECK-NEXT: %[[WORD:.*]] = zext i32 %[[RESULT]] to i64
; CHECK-NEXT: store i64 %[[WORD]], ptr %message
; CHECK-NEXT: %[[REST:.*]] = getelementptr inbounds i8, ptr %message, i64 8
; CHECK-NEXT: store i64 0, ptr %[[REST]]

; CHECK-LABEL: define weak void @replaceable()
; CHECK-NEXT: call void @__hive_enter(ptr @replaceable.weak.hive-door, ptr null)

; Aggregates cross as copies, never as pointers.
; CHECK-LABEL: define void @large(
; CHECK: call void @llvm.memcpy.inline{{.*}}(ptr %message, ptr %1, i64 40
; CHECK-NEXT: call void @__hive_enter(
; CHECK-NEXT: call void @llvm.memcpy.inline{{.*}}(ptr %0, ptr %message, i64 24

attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
attributes #1 = { "hive-domain"="1" "hive-role"="entry" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
