/* Public copies of a domain's buffers, for one call out. */
#include "runtime/core/recovery/abi.h"
#include "runtime/domain/boundary/extent.h"
#include "runtime/domain/domain.h"
#include "runtime/libc/wrappers/loan.h"

#include <string.h>

/* In __how: the original ends in a zero element, which the host cannot change.
 */
enum { TERMINATED = 2 * __HIVE_STRINGS };

static size_t size_of_strings(char *const *strings, size_t count) {
  size_t size = 0;
  for (size_t i = 0; i < count; i++)
    if (hive_is_private(strings[i]))
      size += strlen(strings[i]) + 1;
  return size;
}

/* The strings follow the array, and end before `end`. */
static void copy_strings(char **to, char *const *from, size_t count,
                         const char *end) {
  char *next = (char *)(to + count);
  for (size_t i = 0; i < count; i++) {
    char *string = from[i];
    bool is_private = hive_is_private(string);
    to[i] = is_private ? next : string;
    if (is_private && !(next = memccpy(next, string, '\0', end - next)))
      hive_trap(HIVE_TRAP_BAD_POINTER, from);
  }
}

void *__hive_copy_for_host(const volatile void *buffer, __hive_count count,
                           size_t unit, int how, struct __hive_copy *copy) {
  void *original = (void *)buffer;
  *copy = (struct __hive_copy){.__original = original, .__unit = unit};
  if (!original || !(hive_is_private(original) || how & __HIVE_STRINGS ||
                     (how & __HIVE_OUT && hive_is_withheld(original))))
    return original && hive_may_discard() && how & __HIVE_IN
               ? hive_try_reading(original, hive_extent(original, count, unit))
               : original;
  size_t size = hive_extent(original, count, unit);
  if (!size)
    return original;
  /* A wild size must not get as far as asking the host for memory. */
  if (hive_may_discard())
    __hive_check_range(original, size);

  size_t total = size;
  if (how & __HIVE_STRINGS)
    total += size_of_strings(original, size / unit);
  char *block = hive_scratch_take(total);
  if (how & __HIVE_STRINGS)
    copy_strings((char **)block, original, size / unit, block + total);
  else if (how & __HIVE_IN)
    memcpy(block, original, size);
  copy->__size = total;
  copy->__how = how | (count == __HIVE_STRING ? TERMINATED : 0);
  return copy->__copy = block;
}

void __hive_finish_host_copy(const struct __hive_copy *copy) {
  if (!copy->__copy)
    return;
  if (copy->__how & __HIVE_OUT)
    memcpy(copy->__original, copy->__copy,
           copy->__size - (copy->__how & TERMINATED ? copy->__unit : 0));
  hive_scratch_release(copy->__copy, copy->__size);
}
