; RUN: %opt -passes=hive-split-stack %s | FileCheck %s --implicit-check-not=alloca

target triple = "aarch64-linux-musl"

declare void @use(ptr)
declare i32 @setjmp() returns_twice

; CHECK-LABEL: define void @fixed(
; CHECK-NEXT: %x28 = call i64 @llvm.read_register.i64(metadata ![[X28:[0-9]+]])
; CHECK-NEXT: or i64 %x28, 33554424
; CHECK-NEXT: inttoptr
; CHECK-NEXT: %limit = load i64
; CHECK-NEXT: %[[LOWER:.*]] = sub i64 %x28, 48
; CHECK-NEXT: call void @llvm.write_register.i64(metadata ![[X28]], i64 %[[LOWER]])
; CHECK-NEXT: %[[NEW:.*]] = call i64 @llvm.read_register
; CHECK-NEXT: icmp ult i64 %[[NEW]], %limit
; CHECK: call preserve_mostcc void @__hive_grow(i64 %[[NEW]])
; CHECK: %big{{.*}} = getelementptr i8, ptr %frame, i64 8
; CHECK: %small{{.*}} = getelementptr i8, ptr %frame, i64 0
; CHECK: %[[OLD:.*]] = add i64 %{{.*}}, 48
; CHECK-NEXT: call void @llvm.write_register.i64(metadata ![[X28]], i64 %[[OLD]])
; CHECK-NEXT: tail call void @use(ptr null)
; CHECK-NEXT: ret void
define void @fixed() #0 {
  %big = alloca [4 x i64]
  %small = alloca i8
  call void @use(ptr %big)
  call void @use(ptr %small)
  tail call void @use(ptr null)
  ret void
}

; CHECK-LABEL: define void @disjoint(
; CHECK: sub i64 %x28, 64
define void @disjoint() #0 {
  %a = alloca [64 x i8]
  %b = alloca [64 x i8]
  call void @llvm.lifetime.start(ptr %a)
  call void @use(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  call void @llvm.lifetime.start(ptr %b)
  call void @use(ptr %b)
  call void @llvm.lifetime.end(ptr %b)
  ret void
}

; CHECK-LABEL: define void @disjoint_but_for_longjmp(
; CHECK: sub i64 %x28, 128
define void @disjoint_but_for_longjmp() #0 {
  %a = alloca [64 x i8]
  %b = alloca [64 x i8]
  call void @llvm.lifetime.start(ptr %a)
  call i32 @setjmp()
  call void @llvm.lifetime.end(ptr %a)
  call void @llvm.lifetime.start(ptr %b)
  call void @use(ptr %b)
  call void @llvm.lifetime.end(ptr %b)
  ret void
}

; CHECK-LABEL: define void @over_aligned(
; CHECK: and i64 %{{.*}}, -256
; CHECK: call void @llvm.write_register.i64(metadata ![[X28]], i64 %x28)
; CHECK-NEXT: ret void
define void @over_aligned() #0 {
  %a = alloca i8, align 256
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define void @dynamic(
; CHECK: @llvm.umul.with.overflow.i64(i64 %n, i64 4)
; CHECK: %[[SIZE:.*]] = select i1 %{{.*}}, i64 -1,
; CHECK: %[[LOWER:.*]] = call i64 @llvm.usub.sat.i64(i64 %{{.*}}, i64 %[[SIZE]])
; CHECK-NEXT: %[[NEW:.*]] = and i64 %[[LOWER]], -16
; CHECK: @__hive_grow(i64 %[[NEW]])
; CHECK: call void @use(ptr %a)
; CHECK-NEXT: %[[SAVED:.*]] = ptrtoint
; CHECK-NEXT: call void @llvm.write_register.i64(metadata ![[X28]], i64 %[[SAVED]])
; CHECK-NEXT: call void @llvm.write_register.i64(metadata ![[X28]], i64 %x28)
define void @dynamic(i64 %n) #0 {
  %saved = call ptr @llvm.stacksave()
  %a = alloca i32, i64 %n
  call void @use(ptr %a)
  call void @llvm.stackrestore(ptr %saved)
  ret void
}

; CHECK-LABEL: define void @frameless(
; CHECK-NEXT: ret void
define void @frameless() #0 {
  ret void
}

; CHECK-LABEL: define void @host(
; CHECK-NEXT: %a = alloca i8
define void @host() {
  %a = alloca i8
  ret void
}

; CHECK: ![[X28]] = !{!"x28"}

attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
