/* The lists of what domains hold. They have no lock: a signal handler may open
 * a file, and a fork finds them usable. */
#ifndef HIVE_HOST_HOLDINGS_H
#define HIVE_HOST_HOLDINGS_H

#include "runtime/core/recovery/holdings.h"

#include <stdbool.h>
#include <stddef.h>

struct hive_holder {
  uint64_t owner; /* 0 is nobody. */
  uint32_t life;
};

/* `object` is the descriptor's FILE or DIR, which `opened` says, or NULL. */
void __hive_hold_descriptor(struct hive_holder holder, int descriptor,
                            enum hive_effect opened, void *object);
/* Returns who had it. */
struct hive_holder __hive_drop_descriptor(int descriptor);

void __hive_hold_pages(struct hive_holder holder, uintptr_t start, size_t size,
                       enum hive_effect opened);
/* Whether one mapping of `owner`'s has the whole range. */
bool __hive_holds_pages(uint64_t owner, uintptr_t start, size_t size);
void __hive_drop_pages(uintptr_t start, size_t size);
/* Returns the size of its pages, or 0 unless `owner` has such a block. */
size_t __hive_drop_scratch(uint64_t owner, const void *start);

#endif
