; RUN: %opt -passes=hive-variadics %s | FileCheck %s

target triple = "aarch64-linux-musl"

; CHECK-LABEL: define void @callee(ptr %ap, ptr %list)
; CHECK-NEXT: call void @llvm.memcpy.inline{{.*}}%ap, {{.*}}%list, i64 32
define void @callee(ptr %ap, ...) #0 {
  call void @llvm.va_start(ptr %ap)
  ret void
}

; The list gives both ends of the arguments, and every other byte is zero.
; CHECK-LABEL: define void @caller(
; CHECK-NEXT: %list = alloca [80 x i8], align 16
; CHECK: %[[STACK:.*]] = getelementptr inbounds i8, ptr %list, i64 32
; CHECK-NEXT: store ptr %[[STACK]], ptr %list
; CHECK-NEXT: %[[END:.*]] = getelementptr inbounds i8, ptr %list, i64 72
; CHECK-NEXT: %list, i64 8
; CHECK-NEXT: store ptr %[[END]],
; CHECK-NEXT: %list, i64 16
; CHECK-NEXT: @llvm.memset.inline{{.*}}, i8 0, i64 16,
; CHECK-NEXT: %list, i64 32
; CHECK-NEXT: store i32 1,
; CHECK-NEXT: %list, i64 36
; CHECK-NEXT: @llvm.memset.inline{{.*}}, i8 0, i64 12,
; CHECK-NEXT: %list, i64 48
; CHECK-NEXT: store i128 2,
; CHECK-NEXT: %list, i64 64
; CHECK-NEXT: store double 3.0
; CHECK-NEXT: %list, i64 72
; CHECK-NEXT: @llvm.memset.inline{{.*}}, i8 0, i64 8,
; CHECK-NEXT: notail call void @callee(ptr null, ptr %list)
define void @caller() #0 {
  tail call void (ptr, ...) @callee(ptr null, i32 1, i128 2, double 3.0)
  ret void
}

; Calls that may not be made leave their blocks to a function that they share.
; CHECK-LABEL: define void @sometimes(
; CHECK-NOT: alloca
; CHECK: call void @[[PACK:__hive_pack.*]](ptr null, i32 1)
; CHECK-NEXT: call void @[[PACK]](ptr null, i32 2)
define void @sometimes(i1 %failed) #0 {
  br i1 %failed, label %report, label %done
report:
  call void (ptr, ...) @callee(ptr null, i32 1)
  call void (ptr, ...) @callee(ptr null, i32 2)
  br label %done
done:
  ret void
}

; CHECK-LABEL: define void @host(ptr %ap, ...)
; CHECK-NEXT: call void @llvm.va_start
define void @host(ptr %ap, ...) {
  call void @llvm.va_start(ptr %ap)
  ret void
}

; CHECK: define internal void @[[PACK]](
; CHECK-NEXT: %list = alloca
; CHECK: notail call void @callee(ptr %0, ptr %list)

attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
