; Each addressing form, under both schemes.
; RUN: llc -load %passes -verify-machineinstrs %s -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,TUNED
; RUN: sed 's/"tuned"/"bfxil"/' %s | llc -load %passes -verify-machineinstrs \
; RUN:   | FileCheck %s --check-prefixes=CHECK,BFXIL

target triple = "aarch64-linux-musl"

@counter = dso_local global i64 0
@foreign = external global i64
@local = external thread_local global i64

; CHECK-LABEL: plain:
; TUNED:      and x14, x0, #0x7fffffffffffff
; TUNED-NEXT: ldr x0, [x18, x14]
; BFXIL:      bfxil x18, x0, #0, #56
; BFXIL-NEXT: ldr x0, [x18]
define i64 @plain(ptr %p) #0 {
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: immediate:
; TUNED:      and x14, x0, #0x7fffffffffffff
; TUNED-NEXT: orr x15, x18, x14
; TUNED-NEXT: sturh w1, [x15, #-3]
; BFXIL:      bfxil x18, x0, #0, #56
; BFXIL-NEXT: sturh w1, [x18, #-3]
define void @immediate(ptr %p, i16 %v) #0 {
  %q = getelementptr i8, ptr %p, i64 -3
  store i16 %v, ptr %q
  ret void
}

; CHECK-LABEL: index64:
; CHECK:      add x0, x0, x1, lsl #2
; TUNED-NEXT: and x14, x0, #0x7fffffffffffff
; TUNED-NEXT: ldrsw x0, [x18, x14]
; BFXIL-NEXT: bfxil x18, x0, #0, #56
; BFXIL-NEXT: ldursw x0, [x18]
define i64 @index64(ptr %p, i64 %i) #0 {
  %q = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %q
  %w = sext i32 %v to i64
  ret i64 %w
}

; CHECK-LABEL: index32:
; CHECK:      add x17, x0, w1, sxtw #4
; TUNED-NEXT: and x14, x17, #0x7fffffffffffff
; TUNED-NEXT: str q0, [x18, x14]
; BFXIL-NEXT: bfxil x18, x17, #0, #56
; BFXIL-NEXT: stur q0, [x18]
define void @index32(ptr %p, i32 %i, <2 x i64> %v) #0 {
  %q = getelementptr <2 x i64>, ptr %p, i32 %i
  store <2 x i64> %v, ptr %q
  ret void
}

; CHECK-LABEL: preindex:
; TUNED:      stur x1, [x15, #-8]
; BFXIL:      stur x1, [x18, #-8]
; CHECK-NEXT: sub x0, x0, #8
define ptr @preindex(ptr %p, i64 %v) #0 {
  %q = getelementptr i64, ptr %p, i64 -1
  store i64 %v, ptr %q
  ret ptr %q
}

; CHECK-LABEL: structure:
; TUNED:      st3 { v0.8h, v1.8h, v2.8h }, [x15]{{$}}
; BFXIL:      st3 { v0.8h, v1.8h, v2.8h }, [x18]{{$}}
; CHECK-NEXT: add x0, x0, #48
define ptr @structure(ptr %p, <8 x i16> %a, <8 x i16> %b, <8 x i16> %c) #0 {
  call void @llvm.aarch64.neon.st3(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c, ptr %p)
  %q = getelementptr i8, ptr %p, i64 48
  ret ptr %q
}

; CHECK-LABEL: global:
; TUNED:      adrp x14, counter
; TUNED-NEXT: orr x15, x18, x14
; TUNED-NEXT: ldr x0, [x15, :lo12:counter]
; BFXIL:      ldr x0, [x18, :lo12:counter]
define i64 @global() #0 {
  %v = load i64, ptr @counter
  ret i64 %v
}

; CHECK-LABEL: got:
; TUNED: ldr x0, [x15, :got_lo12:foreign]
; BFXIL: ldr x0, [x18, :got_lo12:foreign]
define ptr @got() #0 {
  ret ptr @foreign
}

; CHECK-LABEL: tls:
; CHECK:     :tprel_hi12:local
; TUNED:     ldr x0, [x18, x14]
; BFXIL:     ldr x0, [x18]
define i64 @tls() #0 {
  %p = call ptr @llvm.threadlocal.address(ptr @local)
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: prefetch:
; CHECK-NOT: x18
; CHECK:     prfm pldl1keep, [x0]
define void @prefetch(ptr %p) #0 {
  call void @llvm.prefetch(ptr %p, i32 0, i32 3, i32 1)
  ret void
}

; CHECK-LABEL: unmasked_host:
; CHECK-NOT: x18
; CHECK:     ldr x0, [x0]
define i64 @unmasked_host(ptr %p) {
  %v = load i64, ptr %p
  ret i64 %v
}

attributes #0 = { nounwind "hive-domain"="d" "hive-masks"="tuned" }
