#include "asm.inc"

#include <bits/syscall.h>

// int __clone(int (*start)(void *), void *stack, int flags, void *argument,
//             pid_t *parent_id, void *tls, pid_t *child_id)
//
// The child inherits the registers, x18 among them, so nothing goes through
// memory.
.hidden __clone
function __clone
  mov x9, x0
  mov x10, x3
  mov w0, w2
  and x1, x1, #-16
  mov x2, x4
  mov x3, x5
  mov x4, x6
  mov x8, #SYS_clone
  svc #0
  cbz x0, 1f
  ret

1:
  // The child's outermost frame.
  .cfi_undefined x30
  mov x29, #0
  mov x0, x10
  blr x9
  mov x8, #SYS_exit
  svc #0
end_function __clone
