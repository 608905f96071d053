/* An entry's private copies of its caller's buffers. The caller may be changing
 * those meanwhile, so each byte is read once and terminators are our own. */
#include "runtime/domain/boundary/extent.h"
#include "runtime/domain/heap.h"

#include <stdlib.h>
#include <string.h>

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

void *__hive_copy_for_entry(const volatile void *buffer, __hive_count count,
                            size_t unit, int how, struct __hive_copy *copy) {
  void *original = (void *)buffer;
  *copy = (struct __hive_copy){.__original = original, .__unit = unit};
  if (!original)
    return NULL;
  size_t size = hive_public_extent(original, count, unit);
  /* The entry may reorder its array, so a second one says what to free. */
  char *block = allocate(how & __HIVE_STRINGS ? 2 * size : size, unit);
  if (how & __HIVE_IN)
    memcpy(block, original, count == __HIVE_STRING ? size - unit : size);
  if (how & __HIVE_STRINGS) {
    for (char **each = (char **)block; (char *)each < block + size; each++)
      *each = copy_string(*each);
    memcpy(block + size, block, size);
  }
  copy->__size = size;
  copy->__how = how;
  return copy->__copy = block;
}

void __hive_finish_entry_copy(const struct __hive_copy *copy) {
  char *block = copy->__copy;
  size_t size = copy->__size;
  if (copy->__how & __HIVE_OUT)
    memcpy(copy->__original, block, size);
  if (copy->__how & __HIVE_STRINGS)
    for (size_t at = size; at < 2 * size; at += sizeof(char *))
      free(*(char **)(block + at));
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
