; A mask is left out only while its result is certain to be there.
; RUN: llc -load %passes -verify-machineinstrs %s -o - | FileCheck %s

target triple = "aarch64-linux-musl"

declare void @callee.hive.d()

; CHECK-LABEL: two_bases:
; CHECK-COUNT-2: orr x1{{[35]}}, x18, x14
; CHECK-NOT:     x14
; CHECK:         .Lfunc_end
define void @two_bases(ptr %p, ptr %q, i1 %c) #0 {
  %p1 = getelementptr i32, ptr %p, i64 1
  %q1 = getelementptr i32, ptr %q, i64 1
  store volatile i32 0, ptr %p1
  store volatile i32 0, ptr %q1
  br i1 %c, label %again, label %out
again:
  store volatile i32 1, ptr %p1
  store volatile i32 1, ptr %q1
  br label %out
out:
  ret void
}

; CHECK-LABEL: across_call:
; CHECK:      bl callee
; CHECK:      and x14, x19,
define void @across_call(ptr %p) #0 {
  store i32 0, ptr %p
  call void @callee.hive.d()
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: chase:
; CHECK:      .LBB{{.*}}:
; CHECK:      and x14, x0,
; CHECK-NEXT: ldr x0, [x18, x14]
; CHECK-NEXT: cbnz x0
define void @chase(ptr %first) #0 {
entry:
  store ptr null, ptr %first
  br label %loop
loop:
  %p = phi ptr [%first, %entry], [%next, %loop]
  %next = load volatile ptr, ptr %p
  %end = icmp eq ptr %next, null
  br i1 %end, label %out, label %loop
out:
  ret void
}

attributes #0 = { nounwind "hive-domain"="d" }
