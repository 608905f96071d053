/* Reads the initial values of a domain with instances. They are read-only. */
#ifndef HIVE_TEMPLATE_H
#define HIVE_TEMPLATE_H

#include "abi.h"

static inline const struct hive_template *hive_template(unsigned party) {
  return (const void *)hive_loaded(hive_domain(party)->thread_locals.end);
}

static inline const struct hive_pointer *hive_first_pointer(unsigned party) {
  return (const void *)(hive_template(party) + 1);
}

/* They start where the pointers end. */
static inline struct hive_range hive_template_variables(unsigned party) {
  uintptr_t start = (uintptr_t)hive_first_pointer(party) +
                    hive_template(party)->pointers_size;
  return (struct hive_range){start,
                             start + hive_template(party)->variables_size};
}

static inline bool hive_in_range(struct hive_range range, uintptr_t address) {
  return address - range.start < range.end - range.start;
}

/* A copy must lie a multiple of this from the template. */
static inline size_t hive_template_alignment(unsigned party) {
  size_t alignment = 16;
  uintptr_t end = hive_template_variables(party).start;
  for (const struct hive_pointer *each = hive_first_pointer(party);
       (uintptr_t)each < end; each++)
    if (!each->slot && each->target > alignment)
      alignment = each->target;
  return alignment;
}

/* `copy` has been made of `part` of the template. Makes the addresses in it
 * those of the variables that lie `shift` from theirs. */
static inline void hive_adjust_pointers(unsigned party, struct hive_range part,
                                        uintptr_t copy, uintptr_t shift) {
  typedef uintptr_t word __attribute__((aligned(1), may_alias));
  struct hive_range variables = hive_template_variables(party);
  for (const struct hive_pointer *each = hive_first_pointer(party);
       (uintptr_t)each < variables.start; each++)
    if (hive_in_range(part, each->slot) &&
        hive_in_range(variables, each->target))
      *(word *)(copy + (each->slot - part.start)) =
          *(const word *)each->slot + shift;
}

#endif
