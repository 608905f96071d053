/* Lets the runtime see each switch of context that leaves a signal handler. */
#include "runtime/host/host.h"
#include "runtime/host/interpose.h"

typedef int set_function(const ucontext_t *to);
typedef int swap_function(ucontext_t *from, const ucontext_t *to);

static set_function *real_set(void) { return HIVE_REAL(setcontext); }
static swap_function *real_swap(void) { return HIVE_REAL(swapcontext); }

__attribute__((constructor(101))) static void find_real_switches(void) {
  real_set();
  real_swap();
}

static int set(const ucontext_t *to) {
  __hive_prepare_jump(to->uc_mcontext.gregs[REG_RSP]);
  return real_set()(to);
}
HIVE_INTERPOSE(setcontext, set);

/* The handlers go with their context, and no other context's jump ends them. */
static int swap_from_handler(ucontext_t *from, const ucontext_t *to) {
  size_t innermost = __hive_innermost_handler;
  __hive_innermost_handler = 0;
  int result = real_swap()(from, to);
  __hive_innermost_handler = innermost;
  return result;
}

/* It leaves no frame, since a context can be resumed more than once. */
static int swap(ucontext_t *from, const ucontext_t *to) {
  swap_function *function =
      __hive_innermost_handler ? swap_from_handler : real_swap();
  __attribute__((musttail)) return function(from, to);
}
HIVE_INTERPOSE(swapcontext, swap);
