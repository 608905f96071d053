; RUN: llc -load %passes -verify-machineinstrs %s -o - \
; RUN:   | FileCheck %s --implicit-check-not=__aarch64
; RUN: llc -load %passes -verify-machineinstrs -O0 %s -o - \
; RUN:   | FileCheck %s --implicit-check-not=__aarch64

target triple = "aarch64-linux-musl"

; CHECK-LABEL: exclusive:
; CHECK: ldaxr {{x[0-9]+}}, [x15]
; CHECK: stlxr {{w[0-9]+}}, {{x[0-9]+}}, [x15]
define void @exclusive(ptr %p, i64 %old, i64 %new) #0 {
  cmpxchg ptr %p, i64 %old, i64 %new seq_cst seq_cst
  ret void
}

; CHECK-LABEL: lse:
; CHECK: ldaddal {{w[0-9]+}}, {{w[0-9]+}}, [x15]
define i32 @lse(ptr %p, i32 %n) #1 {
  %v = atomicrmw add ptr %p, i32 %n seq_cst
  ret i32 %v
}

; CHECK-LABEL: lse_pair:
; CHECK: caspal {{.*}}, [x15]
define void @lse_pair(ptr %p, i128 %old, i128 %new) #1 {
  cmpxchg ptr %p, i128 %old, i128 %new seq_cst seq_cst
  ret void
}

; CHECK-LABEL: release:
; CHECK: stlrb {{w[0-9]+}}, [x15]
define void @release(ptr %p, i8 %v) #0 {
  store atomic i8 %v, ptr %p release, align 1
  ret void
}

attributes #0 = { "hive-domain"="d" "target-features"="+outline-atomics" }
attributes #1 = { "hive-domain"="d" "target-features"="+lse" }
