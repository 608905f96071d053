/* An instance's thread-local variables: a block on its heap for each thread
 * that has used any. A thread that ends leaves its block to the next with its
 * number.
 */
#include "runtime/core/instances/template.h"

#include <stdlib.h>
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

static struct copy *add_copy(uint64_t thread) {
  struct hive_range part = initial_values();
  struct copy *copy = malloc(sizeof *copy);
  if (!copy || !(copy->values = aligned_alloc(
                     hive_template_alignment(hive_current_party()),
                     part.end - part.start)))
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  copy->thread = thread % HIVE_MAX_THREADS;
  copy->next = __atomic_load_n(&copies, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(&copies, &copy->next, copy, true,
                                      __ATOMIC_RELEASE, __ATOMIC_RELAXED))
    ;
  return copy;
}

__attribute__((noinline)) static char *start_copy(struct copy *copy) {
  const struct hive_context *context = hive_current_context();
  struct hive_range part = initial_values();
  if (!copy)
    copy = add_copy(context->thread);
  memcpy(copy->values, (const void *)part.start, part.end - part.start);
  hive_adjust_pointers(hive_current_party(), part, (uintptr_t)copy->values,
                       context->shift);
  __atomic_store_n(&copy->thread, context->thread, __ATOMIC_RELAXED);
  return copy->values;
}

void *__hive_thread_locals_here(void) {
  uint64_t thread = hive_current_context()->thread;
  struct copy *copy = __atomic_load_n(&copies, __ATOMIC_ACQUIRE);
  while (copy && (__atomic_load_n(&copy->thread, __ATOMIC_RELAXED) - thread) %
                     HIVE_MAX_THREADS)
    copy = copy->next;
  return copy && copy->thread == thread ? copy->values : start_copy(copy);
}
