; RUN: %opt -passes=hive-temporaries %s | FileCheck %s

target triple = "aarch64-linux-musl"

; CHECK-LABEL: @exponent(
; CHECK-NEXT: %[[SLOT:.*]] = alloca i32
; CHECK-NEXT: call double @frexp(double %x, ptr %[[SLOT]])
; CHECK-NEXT: load i32, ptr %[[SLOT]]
define { double, i32 } @exponent(double %x) #0 {
  %r = call { double, i32 } @llvm.frexp(double %x)
  ret { double, i32 } %r
}

; CHECK-LABEL: @parts(
; CHECK-COUNT-2: call float @modff(float %{{.*}}, ptr %
define { <2 x half>, <2 x half> } @parts(<2 x half> %x) #0 {
  %r = call { <2 x half>, <2 x half> } @llvm.modf(<2 x half> %x)
  ret { <2 x half>, <2 x half> } %r
}

; CHECK-LABEL: @both(
; CHECK-NEXT: call fp128 @sinl(fp128 %x)
; CHECK-NEXT: call fp128 @cosl(fp128 %x)
define { fp128, fp128 } @both(fp128 %x) #0 {
  %r = call { fp128, fp128 } @llvm.sincos(fp128 %x)
  ret { fp128, fp128 } %r
}

; CHECK-LABEL: @host(
; CHECK-NEXT: @llvm.sin
define double @host(double %x) {
  %r = call double @llvm.sin(double %x)
  ret double %r
}

attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
