; RUN: %opt -passes=hive-split-stack,verify %s | FileCheck %s --implicit-check-not=alloca

target triple = "x86_64-linux-gnu"

declare void @use(ptr)
declare void @take(ptr byval([4 x i64]))

; The pointer is stored before the frame is used, and only if there is room.
; CHECK-LABEL: define void @fixed(
; CHECK-NEXT: %rsp = call i64 @llvm.read_register.i64
; CHECK-NEXT: and i64 %rsp, -33554432
; CHECK-NEXT: %lane = inttoptr
; CHECK-NEXT: %data.sp = load volatile i64, ptr %lane
; CHECK-NEXT: getelementptr i8, ptr %lane, i64 8
; CHECK-NEXT: %limit = load i64
; CHECK-NEXT: %[[NEW:.*]] = sub i64 %data.sp, 32
; CHECK-NEXT: icmp ult i64 %[[NEW]], %limit
; CHECK: call void @__hive_grow(i64 %[[NEW]])
; CHECK-NEXT: unreachable
; CHECK: store volatile i64 %[[NEW]], ptr %lane
; CHECK: call void @use(ptr %a{{.*}})
; CHECK: %[[OLD:.*]] = add i64 %[[NEW]], 32
; CHECK-NEXT: store volatile i64 %[[OLD]], ptr %lane
; CHECK-NEXT: tail call void @use(ptr null)
define void @fixed() #0 {
  %a = alloca [4 x i64]
  call void @use(ptr %a)
  tail call void @use(ptr null)
  ret void
}

; CHECK-LABEL: define i64 @in_bounds(
; CHECK-NEXT: %a = alloca [4 x i64]
; CHECK-NOT: %lane
; CHECK: ret i64
define i64 @in_bounds(ptr %from) #0 {
  %a = alloca [4 x i64]
  call void @llvm.memcpy(ptr %a, ptr %from, i64 32, i1 false)
  call void @take(ptr byval([4 x i64]) %a)
  %last = getelementptr i64, ptr %a, i64 3
  %v = load i64, ptr %last
  ret i64 %v
}

; Only the last of these stays, and it stays in the entry block.
; CHECK-LABEL: define void @each_hazard(
; CHECK-NEXT: %safe = alloca i64
; CHECK: sub i64 %data.sp, 48
define void @each_hazard(i64 %n, ptr %out) #0 {
  %indexed = alloca i64
  %past = alloca i64
  %before = alloca i64
  %escapes = alloca i64
  %filled = alloca i64
  %overfilled = alloca i64
  %1 = getelementptr i8, ptr %indexed, i64 %n
  store i8 0, ptr %1
  %2 = getelementptr i8, ptr %past, i64 1
  store i64 0, ptr %2
  %3 = getelementptr i8, ptr %before, i64 -1
  store i8 0, ptr %3
  store ptr %escapes, ptr %out
  call void @llvm.memset(ptr %filled, i8 0, i64 %n, i1 false)
  call void @llvm.memset(ptr %overfilled, i8 0, i64 9, i1 false)
  %safe = alloca i64
  store i64 0, ptr %safe
  ret void
}

; CHECK-LABEL: define void @addressed_parameter(
; CHECK: call void @llvm.memcpy{{.*}}, ptr %addressed, i64 32,
; CHECK-NOT: ptr %addressed
; CHECK: load i64, ptr %read
define void @addressed_parameter(ptr byval([4 x i64]) %addressed, ptr byval([4 x i64]) %read) #0 {
  call void @use(ptr %addressed)
  load i64, ptr %read
  ret void
}

; A signal handler could overwrite a released frame before it is copied.
; CHECK-LABEL: define void @tail_copy(
; CHECK: tail call void @take(
; CHECK: store volatile
; CHECK-NEXT: ret void
define void @tail_copy() #0 {
  %a = alloca [4 x i64]
  call void @use(ptr %a)
  tail call void @take(ptr byval([4 x i64]) %a)
  ret void
}

; CHECK-LABEL: define void @musttail_copy(
; CHECK-NEXT: %[[SLOT:.*]] = alloca [4 x i64]
; CHECK: call void @use(
; CHECK: call void @llvm.memcpy{{.*}}(ptr align 8 %[[SLOT]],
; CHECK: store volatile
; CHECK-NEXT: musttail call void @take(ptr byval([4 x i64]) %[[SLOT]])
define void @musttail_copy(ptr byval([4 x i64]) %a) #0 {
  call void @use(ptr %a)
  musttail call void @take(ptr byval([4 x i64]) %a)
  ret void
}

; The pointer must not wrap round to above the limit.
; CHECK-LABEL: define void @enormous(
; CHECK: @llvm.usub.sat.i64(i64 %data.sp, i64 140737488355328)
define void @enormous() #0 {
  %a = alloca [140737488355328 x i8]
  call void @use(ptr %a)
  ret void
}

attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
