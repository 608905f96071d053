; What cannot be confined is an error that names the function.
; RUN: not llc -load %passes %s -o /dev/null 2>&1 | FileCheck %s

target triple = "aarch64-linux-musl"

; CHECK: error: {{.*}}cannot protect 'escape': it takes an address on the control stack
define void @escape(ptr %p) #0 {
  %local = alloca i64
  store ptr %local, ptr %p
  ret void
}

; CHECK: error: {{.*}}cannot protect 'frame_address': it takes an address on the control stack
define ptr @frame_address() #0 {
  %a = call ptr @llvm.frameaddress(i32 0)
  ret ptr %a
}

; CHECK: error: {{.*}}cannot protect 'set_sp': its control stack frame has no fixed size
define void @set_sp(i64 %to) #0 {
  call void @llvm.write_register.i64(metadata !{!"sp"}, i64 %to)
  ret void
}

; CHECK: error: {{.*}}cannot protect 'tail': an indirect tail call
define void @tail(ptr %f) #0 {
  musttail call void %f(ptr %f)
  ret void
}

; CHECK: error: {{.*}}cannot protect 'tag': the instruction STGi has no masked form
define void @tag(ptr %p) #0 "target-features"="+mte" {
  call void @llvm.aarch64.stg(ptr %p, ptr %p)
  ret void
}

; CHECK: error: {{.*}}cannot protect 'three': inline assembly can have only two memory operands
define void @three(ptr %p, ptr %q, ptr %r) #0 {
  call void asm sideeffect "// $0 $1 $2", "*Q,*Q,*Q"(ptr elementtype(i8) %p, ptr elementtype(i8) %q, ptr elementtype(i8) %r)
  ret void
}

attributes #0 = { "hive-domain"="d" }
