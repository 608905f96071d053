; RUN: llc -load %passes -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -load %passes -verify-machineinstrs -O0 %s -o - \
; RUN:   | FileCheck %s --implicit-check-not=x14 --check-prefix=O0

target triple = "aarch64-linux-musl"

declare void @callee.hive.d(...)

; CHECK-LABEL: epilogue:
; CHECK:      bl callee
; CHECK-NEXT: add sp, sp, #32
; CHECK-NEXT: .cfi_def_cfa_offset 0
; CHECK-NEXT: ldur x17, [sp, #-16]
; CHECK-NEXT: bfxil x30, x17, #0, #23
; O0-LABEL: epilogue:
; O0:       str {{x[0-9]+}}, [sp]
define void @epilogue() #0 {
  call void (...) @callee.hive.d([8 x i64] zeroinitializer, i64 1)
  ret void
}

; With over 255 bytes of arguments LLVM insists on a frame pointer.
; CHECK-LABEL: frame_pointer:
; CHECK:     .cfi_def_cfa w29
; CHECK-NOT: {{\[x29|x14}}
; CHECK:     ret
define i64 @frame_pointer([8 x i64] %registers, i64 %stacked) #0 {
  call void (...) @callee.hive.d([48 x i64] zeroinitializer)
  ret i64 %stacked
}

; CHECK-LABEL: choose_argument:
; CHECK-NOT: x14
; CHECK:     csel x0,
define i64 @choose_argument(i1 %c, [7 x i64] %registers, i64 %a, i64 %b) #0 {
  %v = select i1 %c, i64 %a, i64 %b
  ret i64 %v
}

; CHECK-LABEL: variable_lane:
; CHECK-NOT: sp
; CHECK:     ret
define <4 x i32> @variable_lane(<4 x i32> %v, i32 %from, i32 %to) #0 {
  %e = extractelement <4 x i32> %v, i32 %from
  %w = insertelement <4 x i32> %v, i32 %e, i32 %to
  ret <4 x i32> %w
}

; CHECK-LABEL: data_stack:
; CHECK-NOT: sp
; CHECK:     mov x28, x0
; CHECK-NEXT: ret
define void @data_stack(i64 %top) #0 {
  call void @llvm.write_register.i64(metadata !{!"x28"}, i64 %top)
  ret void
}

; The frame is still in use during the call.
; CHECK-LABEL: release_after_call:
; CHECK:     bl callee
; CHECK:     add x28, x28, #16
; O0-LABEL: release_after_call:
; O0:       and x14,
; O0-NEXT:  str x0, [x18, x14]
; O0-NEXT:  bl callee
; O0:       mov x28,
define void @release_after_call(i64 %v) #0 {
  %base = call i64 @llvm.read_register.i64(metadata !{!"x28"})
  %frame = inttoptr i64 %base to ptr
  store i64 %v, ptr %frame
  call void (...) @callee.hive.d()
  %again = call i64 @llvm.read_register.i64(metadata !{!"x28"})
  %top = add i64 %again, 16
  call void @llvm.write_register.i64(metadata !{!"x28"}, i64 %top)
  ret void
}

attributes #0 = { nounwind "hive-domain"="d" }
