/* An instance's thread-local variables: an extent for each thread that has used
 * any. A thread that ends leaves its extent to the next with its number.
 *
 * A signal handler may be the first to use them, so this cannot call malloc.
 */
#include "runtime/core/instances/template.h"
#include "runtime/domain/kernel.h"

#include <signal.h>
#include <string.h>

struct copy {
  struct copy *next;
  uint64_t thread;
  char *values;
};

static struct copy *copies;

static struct hive_range initial_values(void) {
  return hive_loaded_range(hive_domain(hive_current_party())->thread_locals);
}

static uint64_t thread_of(const struct copy *copy) {
  return __atomic_load_n(&copy->thread, __ATOMIC_RELAXED);
}

static struct copy *find_copy(uint64_t thread) {
  struct copy *copy = __atomic_load_n(&copies, __ATOMIC_ACQUIRE);
  while (copy && (thread_of(copy) - thread) % HIVE_MAX_THREADS)
    copy = copy->next;
  return copy;
}

static struct copy *add_copy(uint64_t thread) {
  struct hive_range part = initial_values();
  size_t alignment = hive_template_alignment(hive_current_party());
  size_t size = sizeof(struct copy) + alignment + (part.end - part.start);
  long address = __hive_request(HIVE_REQUEST_TAKE_EXTENT,
                                __builtin_align_up(size, HIVE_CHUNK), true);
  if (address < 0)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  struct copy *copy = (struct copy *)address;
  copy->values = __builtin_align_up((char *)(copy + 1), alignment);
  copy->thread = thread % HIVE_MAX_THREADS;
  copy->next = __atomic_load_n(&copies, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(&copies, &copy->next, copy, true,
                                      __ATOMIC_RELEASE, __ATOMIC_RELAXED))
    ;
  return copy;
}

static uint64_t change_signal_mask(int how, uint64_t mask) {
  uint64_t *masks = hive_kernel_buffer(&mask, sizeof mask);
  HIVE_KERNEL_CALL(SYS_rt_sigprocmask, how, masks, masks, sizeof mask);
  return mask;
}

__attribute__((noinline)) static char *start_copy(uint64_t thread) {
  uint64_t mask = change_signal_mask(SIG_BLOCK, ~HIVE_UNBLOCKABLE);
  struct copy *copy = find_copy(thread);
  if (!copy)
    copy = add_copy(thread);
  if (thread_of(copy) != thread) {
    struct hive_range part = initial_values();
    memcpy(copy->values, (const void *)part.start, part.end - part.start);
    hive_adjust_pointers(hive_current_party(), part, (uintptr_t)copy->values,
                         hive_current_context()->shift);
    __atomic_store_n(&copy->thread, thread, __ATOMIC_RELAXED);
  }
  change_signal_mask(SIG_SETMASK, mask);
  return copy->values;
}

void *__hive_thread_locals_here(void) {
  uint64_t thread = hive_current_context()->thread;
  const struct copy *copy = find_copy(thread);
  return copy && thread_of(copy) == thread ? copy->values : start_copy(thread);
}
