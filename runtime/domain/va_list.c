/* A va_list that crosses a boundary. Generated code calls these.
 *
 * One that is made in a domain points into a block on the data stack, which
 * passes/Variadics.cpp lays out. Another side gets a copy, in the host's
 * memory, of the arguments that have not been read yet.
 */
#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"
#include "runtime/libc/wrappers/loan.h"

#include <string.h>

enum { SLOT = 8, STACK_ALIGNMENT = 16, LARGEST_ALIGNMENT = 4096 };

/* An argument that its slot only points to. A null slot ends their table. */
struct large {
  const char *slot;
  size_t size;
};

#ifdef __aarch64__
struct list {
  char *stack, *gr_top, *vr_top;
  int gr_offs, vr_offs;
};

/* A domain's blocks have no registers. */
enum { REGISTERS = 0 };

static const char *end_of_block(const struct list *list) {
  return list->gr_top;
}

static const struct large *large_arguments(const struct list *list) {
  return (const struct large *)list->vr_top;
}

static void lend_registers(struct list *list, char *copy) {
  *list = (struct list){.stack = list->stack, .gr_top = copy, .vr_top = copy};
}

static void check_registers(const struct list *list) {
  if (list->gr_offs < 0)
    hive_from_host(list->gr_top + list->gr_offs, -(long)list->gr_offs);
  if (list->vr_offs < 0)
    hive_from_host(list->vr_top + list->vr_offs, -(long)list->vr_offs);
}
#else
struct list {
  unsigned gp_offset, fp_offset;
  char *stack, *registers;
};

enum { GP_REGISTERS = 6 * 8, REGISTERS = GP_REGISTERS + 8 * 16 };

static const char *end_of_block(const struct list *list) {
  return ((const char *const *)list->registers)[-1];
}

static const struct large *large_arguments(const struct list *list) {
  (void)list;
  return NULL;
}

static void copy_from(size_t start, size_t end, char *to, const char *from) {
  if (start < end)
    memcpy(to + start, from + start, end - start);
}

static void lend_registers(struct list *list, char *copy) {
  copy_from(list->gp_offset, GP_REGISTERS, copy, list->registers);
  copy_from(list->fp_offset, REGISTERS, copy, list->registers);
  list->registers = copy;
}

static void check_registers(const struct list *list) {
  hive_from_host(list->registers, REGISTERS);
}
#endif

struct lent_list {
  struct list list;
  _Alignas(16) char registers[REGISTERS];
};

static bool is_in_lane(const void *pointer) {
  return ((uintptr_t)pointer ^ hive_lane_pointer()) >> HIVE_LANE_BITS == 0;
}

/* Copies the large arguments that `list` has yet to read to `area`, and points
 * the slots in `stack`, a copy of the list's, at them. With no area it only
 * measures. Returns the size of the area. */
static size_t lend_large(const struct list *list, char *stack, char *area) {
  size_t used = 0;
  for (const struct large *large = large_arguments(list); large && large->slot;
       large++) {
    if (large->slot < list->stack)
      continue;
    if (area)
      *(void **)(stack + (large->slot - list->stack)) =
          memcpy(area + used, *(void *const *)large->slot, large->size);
    used += __builtin_align_up(large->size, STACK_ALIGNMENT);
  }
  return used;
}

/* Returns a public va_list with the same arguments as `original`, to be given
 * back with the size that is left in `*size`. */
void *__hive_lend_va_list(const struct list *original, size_t *size) {
  if (!original)
    return NULL;
  struct list list = *original;
  struct lent_list *loan;

  if (!is_in_lane(list.stack)) {
    /* It came from the host, and its arguments are still there. */
    loan = hive_scratch_take(*size = sizeof *loan);
    loan->list = list;
    return loan;
  }

  const char *end = end_of_block(&list);
  if (!is_in_lane(end))
    hive_trap(HIVE_TRAP_BAD_POINTER, list.stack);
  size_t left = end > list.stack ? end - list.stack : 0;

  /* va_arg aligns addresses, and no argument is aligned beyond its size. */
  size_t alignment = STACK_ALIGNMENT;
  while (alignment < left && alignment < LARGEST_ALIGNMENT)
    alignment *= 2;
  size_t offset =
      sizeof *loan + ((uintptr_t)list.stack - sizeof *loan) % alignment;
  size_t area = __builtin_align_up(offset + left + SLOT, STACK_ALIGNMENT);

  loan = hive_scratch_take(*size = area + lend_large(&list, NULL, NULL));
  char *stack = memcpy((char *)loan + offset, list.stack, left);
  lend_large(&list, stack, (char *)loan + area);
  lend_registers(&list, loan->registers);
  list.stack = stack;
  loan->list = list;
  return loan;
}

void __hive_return_va_list(void *loan, size_t size) {
  if (loan)
    hive_scratch_release(loan, size);
}

/* Returns `copy`, which an entry is to use instead of the `foreign` va_list. On
 * AArch64 the message holds the list, and the two are the same.
 *
 * No source code could check where such a list points. If it were into the
 * domain, va_arg would hand the domain's memory to the entry as arguments. */
struct list *__hive_accept_va_list(struct list *copy, struct list *foreign) {
  if (!foreign)
    return NULL;
  if (copy != foreign)
    *copy = *(volatile struct list *)hive_from_host(foreign, sizeof *foreign);
  hive_from_host(copy->stack, SLOT);
  check_registers(copy);
  return copy;
}
