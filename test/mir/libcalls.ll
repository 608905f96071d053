; RUN: llc -load %passes %s -o - | FileCheck %s
; RUN: llc -load %passes -O0 %s -o - | FileCheck %s
; RUN: llc -load %passes -O0 -fast-isel %s -o - | FileCheck %s
; RUN: llc -load %passes -O0 -mtriple=x86_64-linux-gnu %s -o - \
; RUN:   | FileCheck %s --check-prefix=X86

target triple = "aarch64-linux-musl"

; X86-LABEL: in_domain:
; X86: callq memcpy.hive.db
; X86: callq __addtf3.hive.db
; X86-LABEL: in_host:
; X86: callq memcpy@PLT

; CHECK-LABEL: in_domain:
; CHECK: bl memcpy.hive.db{{$}}
; CHECK: bl __hive_request{{$}}
; CHECK: bl bound.hive.db{{$}}
; CHECK: {{bl?}} __addtf3.hive.db{{$}}
define fp128 @in_domain(ptr %p, ptr %q, i64 %n, fp128 %x) "hive-domain"="db" {
  call void @llvm.memcpy(ptr %p, ptr %q, i64 %n, i1 false)
  call void @__hive_request()
  call void @bound.hive.db()
  br label %add
add:
  %y = fadd fp128 %x, %x
  ret fp128 %y
}

; CHECK-LABEL: in_host:
; CHECK: bl memcpy{{$}}
define void @in_host(ptr %p, ptr %q, i64 %n) "hive-masked-host" {
  call void @llvm.memcpy(ptr %p, ptr %q, i64 %n, i1 false)
  ret void
}

declare void @__hive_request()
declare void @bound.hive.db()
