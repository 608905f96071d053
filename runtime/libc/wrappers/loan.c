#include "runtime/libc/wrappers/loan.h"

#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"

#include <errno.h>
#include <hive.h>
#include <string.h>
#include <sys/mman.h>

/* Not malloc: a signal handler may call open or stat. */
HIVE_IMPORT(mmap);
HIVE_IMPORT(munmap);

/* A few blocks are kept, so that most wrappers call out only once. Instances
 * share them, so the list is the host's. */
enum { SPARE_SIZE = 4096, SPARE_COUNT = 8 };
HIVE_HOST static void *spares[SPARE_COUNT];

void *hive_scratch_take(size_t size) {
  if (size <= SPARE_SIZE) {
    for (unsigned i = 0; i < SPARE_COUNT; i++) {
      void *spare = __atomic_exchange_n(&spares[i], NULL, __ATOMIC_ACQUIRE);
      if (spare)
        return hive_from_host(spare, SPARE_SIZE);
    }
    size = SPARE_SIZE;
  }
  int saved = errno;
  void *scratch = host_mmap(NULL, size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  errno = saved;
  if (scratch == MAP_FAILED)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  return hive_from_host(scratch, size);
}

void hive_scratch_release(void *scratch, size_t size) {
  explicit_bzero(scratch, size);
  for (unsigned i = 0; size <= SPARE_SIZE && i < SPARE_COUNT; i++) {
    void *empty = NULL;
    if (__atomic_compare_exchange_n(&spares[i], &empty, scratch, false,
                                    __ATOMIC_RELEASE, __ATOMIC_RELAXED))
      return;
  }
  host_munmap(scratch, size <= SPARE_SIZE ? SPARE_SIZE : size);
}

void *hive_lend(struct loans *loans, const void *object, size_t size,
                unsigned kind) {
  if (!hive_is_private(object))
    return (void *)object;
  void *copy = hive_scratch_take(size);
  if (kind & LOAN_IN)
    memcpy(copy, object, size);
  loans->list[loans->count++] = (struct loan){(void *)object, copy, size, kind};
  return copy;
}

char *hive_lend_string(struct loans *loans, const char *string) {
  if (!hive_is_private(string))
    return (char *)string;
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

void hive_settle(struct loans *loans, bool succeeded) {
  for (unsigned i = 0; i < loans->count; i++) {
    const struct loan *loan = &loans->list[i];
    if (succeeded && loan->kind & LOAN_STRING && loan->size) {
      /* The terminator is not left to the host. */
      size_t length = strnlen(loan->copy, loan->size - 1);
      *(char *)mempcpy(loan->original, loan->copy, length) = '\0';
    } else if (succeeded && loan->kind & LOAN_OUT) {
      memcpy(loan->original, loan->copy, loan->size);
    }
    hive_scratch_release(loan->copy, loan->size);
  }
}
