/* Stands in for a domain's cleanup handler. glibc runs one by a longjmp, so
 * each stand-in has a jmp_buf that leads to the domain's landing door. */
#include "jmp_buf.h"

#include <pthread.h>

typedef __pthread_unwind_buf_t hive_cleanup_record;
#include "runtime/host/stand_ins.h"

/* It starts with no return address, and so has to align the stack itself. */
__attribute__((force_align_arg_pointer)) static _Noreturn void arrive(void) {
  __hive_run_cleanup(innermost->site);
  hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
}

void __hive_push_cleanup(uintptr_t site, uintptr_t host_sp, bool defer) {
  hive_cleanup_record *buffer = add_stand_in(site, __builtin_frame_address(0));
  /* glibc unwinds the frames below this sp first: those of any call out. */
  long *words = buffer->__cancel_jmp_buf->__cancel_jmp_buf;
  words[JMP_BUF_SP] = hive_scramble(host_sp - sizeof(void *));
  words[HIVE_JMP_BUF_PC] = hive_scramble((uintptr_t)arrive);
  if (defer)
    __pthread_register_cancel_defer(buffer);
  else
    __pthread_register_cancel(buffer);
}

static __pthread_unwind_buf_t take_innermost(void) {
  __pthread_unwind_buf_t buffer = innermost->record;
  /* Until this, a cancellation would use the memory. */
  __pthread_unregister_cancel(&buffer);
  remove_innermost();
  return buffer;
}

void __hive_pop_cleanup(bool defer) {
  __pthread_unwind_buf_t buffer = take_innermost();
  if (defer)
    __pthread_unregister_cancel_restore(&buffer);
}

void __hive_next_cleanup(void) {
  __pthread_unwind_buf_t buffer = take_innermost();
  __pthread_unwind_next(&buffer);
}

void __hive_drop_cleanups(uintptr_t entry) { drop_stand_ins(entry); }
