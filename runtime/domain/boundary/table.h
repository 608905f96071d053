/* A domain's record of its handles and loans: a map from an address and a tag
 * to a word that is not 0. Any thread reads it without a lock. */
#ifndef HIVE_TABLE_H
#define HIVE_TABLE_H

#include "runtime/domain/fork.h"
#include "runtime/domain/lock.h"

#include <stddef.h>
#include <stdint.h>

/* The compiler's tags for types of handle are odd. These are even. */
enum { HIVE_TAG_LOANS = 2, HIVE_TAG_STAND_IN = 4 };

uintptr_t hive_table_get(const volatile void *address, size_t tag);

/* Needs the lock. A value of 0 removes the row. */
void hive_table_set(const volatile void *address, size_t tag, uintptr_t value);

static inline void hive_lock_table(void) {
  hive_watch_forks();
  hive_lock(&hive_table_lock);
}

static inline void hive_unlock_table(void) { hive_unlock(&hive_table_lock); }

/* loans.c. Ends those of a handle. Needs the lock. */
void hive_end_loans(const volatile void *owner);

static inline size_t hive_scatter(size_t word) {
  __uint128_t product = (__uint128_t)word * 0x9e3779b97f4a7c15;
  return (size_t)product ^ (size_t)(product >> 64);
}

#endif
