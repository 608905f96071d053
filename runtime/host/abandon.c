/* Tells the gates which calls a jump ends.
 *
 * They notice for themselves once the host enters from higher up its stack. A
 * host that enters from ever further down would leave its calls piled up.
 */
#include "host.h"

#include <errno.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#define UNLIMITED_STACK_SIZE (1UL << 30)

static struct hive_range find_own_stack(void) {
  struct rlimit limit;
  if (gettid() == getpid() && getrlimit(RLIMIT_STACK, &limit) == 0) {
    uintptr_t top = getauxval(AT_RANDOM);
    bool is_limited = limit.rlim_cur < top;
    return (struct hive_range){
        top - (is_limited ? limit.rlim_cur : UNLIMITED_STACK_SIZE), top};
  }
  void *start = NULL;
  size_t size = 1;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &start, &size);
    pthread_attr_destroy(&attributes);
  }
  return (struct hive_range){(uintptr_t)start, (uintptr_t)start + size};
}

/* A jump to or from a coroutine's stack may come back, and so ends nothing. */
static bool on_own_stack(uintptr_t sp) {
  static _Thread_local struct hive_range stack;
  if (!stack.end) {
    int saved_errno = errno;
    stack = find_own_stack();
    errno = saved_errno;
  }
  return sp >= stack.start && sp < stack.end;
}

/* Each call out and handler has a gate's return address on the host's stack. A
 * stale one costs only a request. */
static bool passes_gate(uintptr_t from, uintptr_t to) {
  struct hive_range gates = hive_loaded_range(__hive_image.trusted);
  for (const uintptr_t *word = (void *)from; (uintptr_t)word < to; word++)
    if (*word - gates.start < gates.end - gates.start)
      return true;
  return false;
}

void __hive_prepare_jump(uintptr_t sp) {
  __hive_leave_handlers(sp);
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  if (__hive_thread_number && on_own_stack(sp) &&
      (hive_on_signal_stack(here) ||
       (on_own_stack(here) && passes_gate(here, sp))))
    __hive_monitor.request(HIVE_REQUEST_DROP_CALLS, __hive_thread_number, sp);
}
