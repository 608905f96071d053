; RUN: llc -load %passes -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -load %passes -verify-machineinstrs -O0 %s -o - \
; RUN:   | FileCheck %s --check-prefix=O0 --implicit-check-not='{{ld[rp].*x30}}' \
; RUN:       --implicit-check-not='{{(br|blr) x[0-9]$|mov x30|hint}}'

target triple = "aarch64-linux-musl"

; CHECK-LABEL: call:
; CHECK:      bfxil x30, x0, #0, #23
; CHECK-NEXT: blr x30
; CHECK-NEXT: ldr x17, [sp], #16
; CHECK-NEXT: .cfi_def_cfa_offset 0
; CHECK-NEXT: bfxil x30, x17, #0, #23
; CHECK-NEXT: .cfi_restore w30
; CHECK-NEXT: ret
; O0: blr x30
define void @call(ptr %f) #0 {
  notail call void %f()
  ret void
}

; A leaf has to save x30 before it can jump through it.
; CHECK-LABEL: table:
; CHECK:      str x30, [sp, #-16]!
; CHECK:      ldrsw {{x[0-9]+}}, [x15, xzr, lsl #2]
; CHECK-NEXT: add [[TO:x[0-9]+]],
; CHECK-NEXT: bfxil x30, [[TO]], #0, #23
; CHECK-NEXT: br x30
; O0: br x30
define void @table(i32 %n, ptr %p) #0 {
  switch i32 %n, label %out [
    i32 0, label %a   i32 1, label %b   i32 2, label %c   i32 3, label %a
    i32 4, label %b   i32 5, label %c   i32 6, label %a   i32 7, label %b
    i32 8, label %c   i32 9, label %a   i32 10, label %b  i32 11, label %c
    i32 12, label %a  i32 13, label %b  i32 14, label %c  i32 70, label %a ]
a:
  store i8 1, ptr %p
  ret void
b:
  store i16 2, ptr %p
  ret void
c:
  store i32 3, ptr %p
  ret void
out:
  ret void
}

; CHECK-LABEL: computed_goto:
; CHECK:      str x30, [sp, #-16]!
; CHECK:      bfxil x30, x0, #0, #23
; CHECK-NEXT: br x30
; O0: br x30
@labels = constant [2 x ptr] [ptr blockaddress(@computed_goto, %a), ptr blockaddress(@computed_goto, %b)]
define i32 @computed_goto(ptr %to) #0 {
  indirectbr ptr %to, [label %a, label %b]
a:
  ret i32 1
b:
  ret i32 2
}

; CHECK-LABEL: return_address:
; CHECK-NOT: {{hint|xpac}}
; CHECK:     mov x0, x30
define ptr @return_address() #0 {
  %a = call ptr @llvm.returnaddress(i32 0)
  ret ptr %a
}

attributes #0 = { nounwind "hive-domain"="d" "sign-return-address"="all" "branch-target-enforcement" }
