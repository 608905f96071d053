/* Public memory that outlasts the call: borrowed and owned results. */
#include "runtime/core/instances/abi.h"
#include "runtime/domain/boundary/extent.h"
#include "runtime/domain/boundary/table.h"
#include "runtime/domain/heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

HIVE_IMPORT(calloc);
HIVE_IMPORT(__hive_free_keepsake);
HIVE_IMPORT(__hive_new_keepsake);

enum { SMALLEST_LOAN = 32 };

struct loan {
  struct loan *next; /* Of the same owner. */
  size_t tag;
  char *copy;
  size_t capacity, size;
};

void *hive_shared_alloc(size_t size) {
  return hive_block_from_host(host_calloc(size ? size : 1, 1), size);
}

static void *checked(void *block) {
  if (!block)
    hive_trap(HIVE_TRAP_NO_RESOURCES, NULL);
  return block;
}

static struct loan *find_loan(const volatile void *owner, size_t tag) {
  struct loan *loan = (struct loan *)hive_table_get(owner, tag);
  if (loan)
    return loan;
  loan = hive_allocate(1, sizeof *loan);
  loan->next = (struct loan *)hive_table_get(owner, HIVE_TAG_LOANS);
  loan->tag = tag;
  hive_table_set(owner, HIVE_TAG_LOANS, (uintptr_t)loan);
  hive_table_set(owner, tag, (uintptr_t)loan);
  return loan;
}

static void *new_copy(size_t size) {
  if (!HIVE_FOR_INSTANCES)
    return hive_shared_alloc(size);
  return hive_block_from_host(
      host___hive_new_keepsake(hive_running_instance(), size), size);
}

static void free_copy(const struct loan *loan) {
  if (!loan->copy)
    return;
  if (HIVE_FOR_INSTANCES)
    return host___hive_free_keepsake(loan->copy);
  explicit_bzero(loan->copy, loan->size);
  free(loan->copy);
}

/* Whatever lies beyond `size` is zero afterwards. */
static char *resize(struct loan *loan, size_t size) {
  if (!loan->copy || size > loan->capacity) {
    free_copy(loan);
    loan->capacity = size < SMALLEST_LOAN ? SMALLEST_LOAN : size + size / 4;
    loan->copy = checked(new_copy(loan->capacity));
  } else if (size < loan->size) {
    memset(loan->copy + size, 0, loan->size - size);
  }
  loan->size = size;
  return loan->copy;
}

void hive_end_loans(const volatile void *owner) {
  struct loan *next = (struct loan *)hive_table_get(owner, HIVE_TAG_LOANS);
  if (!next)
    return;
  int saved_errno = errno;
  hive_table_set(owner, HIVE_TAG_LOANS, 0);
  for (struct loan *loan; (loan = next); free(loan)) {
    next = loan->next;
    hive_table_set(owner, loan->tag, 0);
    free_copy(loan);
  }
  errno = saved_errno;
}

size_t __hive_mix(size_t key, const volatile void *bytes, size_t size) {
  for (size_t at = 0; at < size; at += sizeof key) {
    size_t word = 0;
    memcpy(&word, (const char *)bytes + at,
           size - at < sizeof word ? size - at : sizeof word);
    key = hive_scatter(key) ^ word;
  }
  return hive_scatter(key + size);
}

/* `key` stands for the entry and its arguments. */
void *__hive_lend(const volatile void *result, __hive_count count, size_t unit,
                  const volatile void *owner, size_t key) {
  const void *original = (const void *)result;
  if (!hive_is_private(original))
    return (void *)original;
  size_t size = hive_extent(original, count, unit);
  int saved_errno = errno;
  hive_lock_table();
  /* The tag is even, and none of the small ones. */
  char *copy = resize(find_loan(owner, key << 1 | 1UL << 63), size);
  memcpy(copy, original, size);
  hive_unlock_table();
  errno = saved_errno;
  return copy;
}

void *hive_shared_for(const void *object, size_t size) {
  size_t checked_size = hive_extent(object, size, 1);
  hive_lock_table();
  char *block = resize(find_loan(object, HIVE_TAG_STAND_IN), checked_size);
  hive_unlock_table();
  return memset(block, 0, checked_size);
}

/* A block is zero when it is allocated, so its slack holds nothing older. */
void *__hive_give(const volatile void *result) {
  const char *pointer = (const char *)result;
  if (!hive_is_private(pointer))
    return (void *)pointer;
  int saved_errno = errno;
  char *block = hive_block_around(pointer);
  size_t size = malloc_usable_size(block);
  char *moved = memcpy(checked(hive_shared_alloc(size)), block, size);
  size_t offset = pointer - block;
  free(block);
  errno = saved_errno;
  return moved + offset;
}
