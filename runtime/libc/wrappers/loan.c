#include "runtime/libc/wrappers/loan.h"

#include "runtime/core/recovery/abi.h"
#include "runtime/domain/domain.h"

#include <string.h>

void *hive_lend(struct loans *loans, const void *object, size_t size,
                unsigned kind) {
  if (!object ||
      !(kind & LOAN_OUT ? hive_is_withheld(object) : hive_is_private(object)))
    return hive_try_reading(object, kind & LOAN_IN ? size : 0);
  /* A wild size must not get as far as asking the host for memory. */
  if (hive_may_discard())
    __hive_check_range(object, size);
  void *copy = hive_scratch_take(size);
  if (kind & LOAN_IN)
    memcpy(copy, object, size);
  loans->list[loans->count++] = (struct loan){(void *)object, copy, size, kind};
  return copy;
}

void *hive_lend_fields(struct loans *loans, const void *object, size_t size,
                       unsigned kind, hive_copier *send) {
  void *copy = hive_lend(loans, object, size, kind);
  if (copy != object)
    send(copy, object, size);
  return copy;
}

char *hive_lend_string(struct loans *loans, const char *string) {
  if (!hive_is_private(string))
    return hive_try_reading_string(string);
  return hive_lend(loans, string, strlen(string) + 1, LOAN_IN);
}

char **hive_lend_strings(struct loans *loans, char *const *list) {
  if (!list)
    return NULL;
  size_t count = 0, size = sizeof *list;
  for (const char *string; (string = list[count]); count++)
    size += sizeof *list + (hive_is_private(string) ? strlen(string) + 1 : 0);

  char **copy = hive_scratch_take(size);
  loans->list[loans->count++] = (struct loan){NULL, copy, size, LOAN_IN};
  char *next = (char *)(copy + count + 1), *end = (char *)copy + size;
  for (size_t i = 0; i < count; i++) {
    char *string = list[i];
    copy[i] = string;
    if (hive_is_private(string)) {
      copy[i] = next;
      next = memccpy(next, string, '\0', end - next);
      /* A list in the host's memory has changed since it was measured. */
      if (!next)
        hive_trap(HIVE_TRAP_BAD_POINTER, list);
    }
  }
  return copy;
}

static void check_addresses(const struct loan *loan) {
  void *const *word = loan->original;
  for (unsigned bits = loan->kind >> LOAN_ADDRESSES_SHIFT; bits;
       bits >>= 1, word++)
    if (bits & 1)
      hive_from_host(*word, 1);
}

void hive_settle(struct loans *loans, bool succeeded) {
  for (unsigned i = 0; i < loans->count; i++) {
    const struct loan *loan = &loans->list[i];
    if (succeeded && loan->kind & LOAN_STRING && loan->size) {
      /* The terminator is not left to the host. */
      size_t length = strnlen(loan->copy, loan->size - 1);
      *(char *)mempcpy(loan->original, loan->copy, length) = '\0';
    } else if (succeeded && loan->kind & LOAN_OUT) {
      memcpy(loan->original, loan->copy, loan->size);
      check_addresses(loan);
    }
    hive_scratch_release(loan->copy, loan->size);
  }
}
