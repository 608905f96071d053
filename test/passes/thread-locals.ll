; RUN: %opt -passes=hive-thread-locals,verify %s | FileCheck %s --implicit-check-not='@local '

target triple = "x86_64-linux-gnu"

; CHECK-DAG: @own = hidden thread_local(initialexec) global i32 0
; CHECK-DAG: @own.hive.1 = hidden global i32 7, section ".data.hive.1.0tls.own", align 4
; CHECK-DAG: @local.hive.1 = internal global [2 x i8] zeroinitializer, section ".data.hive.1.0tls.local", align 64
; CHECK-DAG: @declared.hive.1 = external hidden global
; CHECK-DAG: @unknown.hive.1 = extern_weak hidden global
; CHECK-DAG: @public = external thread_local(initialexec) global
@own = thread_local global i32 7 #1
@local = internal thread_local global [2 x i8] zeroinitializer, align 64 #1
@declared = external thread_local global i32 #1
@unknown = external thread_local global i32
@public = external thread_local(localdynamic) global i32 "hive-role"="host"

; CHECK-LABEL: define ptr @private(
; CHECK: %[[COPY:.*]] = getelementptr i8, ptr %lane, i64 16777216
; CHECK-NEXT: %[[OWN:.*]] = getelementptr i8, ptr %[[COPY]], i64 sub (i64 ptrtoint (ptr @own.hive.1 to i64), i64 ptrtoint (ptr @__hive_thread_locals.hive.1 to i64))
; CHECK-NEXT: ret ptr %[[OWN]]
define ptr @private() #0 {
  %p = call ptr @llvm.threadlocal.address(ptr @own)
  ret ptr %p
}

; The optimiser can leave uses that have no intrinsic.
; CHECK-LABEL: define ptr @bare(
; CHECK-DAG: @local.hive.1
; CHECK-DAG: @declared.hive.1
; CHECK: phi ptr [ %{{.*}}, %entry ], [ %{{.*}}, %other ]
define ptr @bare(i1 %c) #0 {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %p = phi ptr [ getelementptr (i8, ptr @local, i64 1), %entry ], [ @declared, %other ]
  ret ptr %p
}

; CHECK-LABEL: define ptr @either(
; CHECK: %[[HOSTS:.*]] = call {{.*}} @llvm.threadlocal.address.p0(ptr {{.*}}@unknown)
; CHECK-NEXT: %[[ABSENT:.*]] = icmp eq ptr @unknown.hive.1, null
; CHECK-NEXT: select i1 %[[ABSENT]], ptr %[[HOSTS]], ptr
define ptr @either() #0 {
  %p = call ptr @llvm.threadlocal.address(ptr @unknown)
  ret ptr %p
}

; CHECK-LABEL: define ptr @hosts(
; CHECK-NEXT: call ptr @llvm.threadlocal.address.p0(ptr @public)
define ptr @hosts() #0 {
  %p = call ptr @llvm.threadlocal.address(ptr @public)
  ret ptr %p
}

attributes #0 = { "hive-domain"="1" "hive-role"="fun" }
attributes #1 = { "hive-domain"="1" "hive-role"="var" }
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
