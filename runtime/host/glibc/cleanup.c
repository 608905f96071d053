/* Stands in for a domain's cleanup handler. glibc runs one by a longjmp, so
 * each stand-in has a jmp_buf that leads to the domain's landing door. */
#include "jmp_buf.h"
#include "runtime/core/jump.h"
#include "runtime/core/thread.h"
#include "runtime/host/recovery/recovery.h"

#include <pthread.h>
#include <stdlib.h>

struct stand_in {
  __pthread_unwind_buf_t buffer;
  uintptr_t site, frame; /* The second is on the host's stack. */
  struct stand_in *outer;
};

static _Thread_local struct stand_in *innermost;

/* It starts with no return address, and so has to align the stack itself. */
__attribute__((force_align_arg_pointer)) static _Noreturn void arrive(void) {
  __hive_run_cleanup(innermost->site);
  hive_trap(HIVE_TRAP_BAD_JUMP, NULL);
}

void __hive_push_cleanup(uintptr_t site, uintptr_t host_sp, bool defer) {
  struct stand_in *stand_in = malloc(sizeof *stand_in);
  if (!stand_in)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  *stand_in = (struct stand_in){.site = site,
                                .frame = (uintptr_t)__builtin_frame_address(0),
                                .outer = innermost};
  /* glibc unwinds the frames below this sp first: those of any call out. */
  long *words = stand_in->buffer.__cancel_jmp_buf->__cancel_jmp_buf;
  words[JMP_BUF_SP] = hive_scramble(host_sp - sizeof(void *));
  words[HIVE_JMP_BUF_PC] = hive_scramble((uintptr_t)arrive);
  innermost = stand_in;
  if (defer)
    __pthread_register_cancel_defer(&stand_in->buffer);
  else
    __pthread_register_cancel(&stand_in->buffer);
}

static __pthread_unwind_buf_t take_innermost(void) {
  struct stand_in *taken = innermost;
  __pthread_unwind_buf_t buffer = taken->buffer;
  innermost = taken->outer;
  /* Until this, a cancellation would use the memory. */
  __pthread_unregister_cancel(&buffer);
  free(taken);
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

void __hive_drop_cleanups(uintptr_t entry) {
  while (innermost && innermost->frame < entry &&
         hive_thread_number(innermost->site) == __hive_thread_number)
    __hive_pop_cleanup(false);
}
