/* An entry's private copies of its caller's buffers. The caller may be changing
 * those meanwhile, so each byte is read once and terminators are our own. */
#include "runtime/core/instances/abi.h"
#include "runtime/domain/boundary/extent.h"
#include "runtime/domain/heap.h"

#include <stdlib.h>
#include <string.h>

/* In __how. */
enum { TERMINATED = 2 * __HIVE_STRINGS, ON_STACK = 2 * TERMINATED };

/* An element's size is a multiple of its alignment. A spare one keeps the end
 * of the copy apart from the next block, and lets a count read an empty copy.
 */
static void *allocate(size_t size, size_t unit) {
  return hive_allocate(unit & -unit, size + unit);
}

static char *copy_string(const char *string) {
  if (!string)
    return NULL;
  size_t size = hive_public_extent(string, __HIVE_STRING, 1);
  return memcpy(allocate(size, 1), string, size - 1);
}

size_t __hive_measure_copy(const volatile void *buffer, __hive_count count,
                           size_t unit, int how, struct __hive_copy *copy) {
  void *original = (void *)buffer;
  size_t size = original ? hive_public_extent(original, count, unit) : 0;
  *copy = (struct __hive_copy){
      .__original = original,
      .__size = size,
      .__unit = unit,
      .__how = how | (count == __HIVE_STRING ? TERMINATED : 0)};
  return original ? hive_stack_room(size, unit) : 0;
}

void *__hive_make_copy(struct __hive_copy *copy, void *stack) {
  if (!copy->__original)
    return NULL;
  size_t size = copy->__size, unit = copy->__unit;
  int how = copy->__how;
  size_t given = !(how & __HIVE_IN) ? 0 : how & TERMINATED ? size - unit : size;
  /* The entry may reorder its array, so a second one says what to free. */
  char *block = stack ? hive_align_for(stack, unit)
                      : allocate(how & __HIVE_STRINGS ? 2 * size : size, unit);
  memcpy(block, copy->__original, given);
  if (stack) {
    memset(block + given, 0, (size ? size : unit) - given);
    copy->__how |= ON_STACK;
  }
  if (how & __HIVE_STRINGS) {
    for (char **each = (char **)block; (char *)each < block + size; each++)
      *each = copy_string(*each);
    memcpy(block + size, block, size);
  }
  return copy->__copy = block;
}

void *__hive_copy_for_entry(const volatile void *buffer, __hive_count count,
                            size_t unit, int how, struct __hive_copy *copy) {
  __hive_measure_copy(buffer, count, unit, how, copy);
  return __hive_make_copy(copy, NULL);
}

/* Only the host knows where a sandbox's outputs may go. */
static void commit(void *original, const char *block, size_t size) {
  if (HIVE_FOR_SANDBOX) {
    if (size && !hive_in_arena((uintptr_t)block))
      hive_trap(HIVE_TRAP_BAD_OUTPUT, NULL);
    __hive_check_range(block, size);
    __hive_request(HIVE_SWITCH_DELIVER, (uintptr_t)block, size);
  } else if (size) {
    memcpy(original, block, size);
  }
}

void __hive_finish_entry_copy(const struct __hive_copy *copy) {
  char *block = copy->__copy;
  size_t size = copy->__size;
  if (copy->__how & __HIVE_OUT)
    commit(copy->__original, block, size);
  if (copy->__how & __HIVE_STRINGS)
    for (size_t at = size; at < 2 * size; at += sizeof(char *))
      free(*(char **)(block + at));
  if (!(copy->__how & ON_STACK))
    free(block);
}

void *__hive_rebase(const volatile void *result,
                    const struct __hive_copy *copy) {
  size_t offset = (uintptr_t)result - (uintptr_t)copy->__copy;
  return copy->__copy && offset <= copy->__size
             ? (char *)copy->__original + offset
             : (void *)result;
}

size_t __hive_mix_copy(size_t key, const struct __hive_copy *copy) {
  const char *block = copy->__copy;
  size_t size = copy->__size;
  if (!(copy->__how & __HIVE_STRINGS))
    return __hive_mix(key, block, size);
  for (size_t at = size; at < 2 * size; at += sizeof(char *)) {
    const char *string = *(char *const *)(block + at);
    key = __hive_mix(key, string, string ? strlen(string) + 1 : 0);
  }
  return key;
}
