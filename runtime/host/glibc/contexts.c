/* Lets the runtime see each switch of context that leaves a signal handler. */
#include "runtime/host/host.h"
#include "runtime/host/interpose.h"

typedef int swap_function(ucontext_t *from, const ucontext_t *to);

HIVE_DEFINE_REAL(setcontext)
HIVE_DEFINE_REAL(swapcontext)

static int set(const ucontext_t *to) {
  __hive_prepare_jump(to->uc_mcontext.gregs[REG_RSP]);
  return real_setcontext()(to);
}
HIVE_INTERPOSE(setcontext, set);

/* The handlers go with their context, and no other context's jump ends them. */
static int swap_from_handler(ucontext_t *from, const ucontext_t *to) {
  size_t innermost = __hive_innermost_handler;
  __hive_innermost_handler = 0;
  int result = real_swapcontext()(from, to);
  __hive_innermost_handler = innermost;
  return result;
}

/* It leaves no frame, since a context can be resumed more than once. */
static int swap(ucontext_t *from, const ucontext_t *to) {
  swap_function *function =
      __hive_innermost_handler ? swap_from_handler : real_swapcontext();
  __attribute__((musttail)) return function(from, to);
}
HIVE_INTERPOSE(swapcontext, swap);
