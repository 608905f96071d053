/* Open addressing, at most half full. A reader retries if a writer was at work.
 */
#include "runtime/domain/boundary/table.h"

#include "runtime/domain/heap.h"

enum { FIRST_CAPACITY = 4 };

struct row {
  _Atomic uintptr_t address, tag, value;
};

struct rows {
  size_t mask;
  struct row *at;
};

int hive_table_lock;

/* With a handle or two, a lookup touches nothing but these variables. That
 * matters among thousands of instances, where each line is a miss. */
static struct row first[FIRST_CAPACITY];
static const struct rows *_Atomic grown;
static size_t used;
static _Atomic unsigned long version; /* Odd during a change. */

static struct rows current(void) {
  const struct rows *rows = grown;
  return rows ? *rows : (struct rows){FIRST_CAPACITY - 1, first};
}

static size_t home_of(uintptr_t address, size_t tag) {
  return hive_scatter(address ^ tag);
}

/* The row with this key, or else the empty one where it would go. */
static struct row *find(struct rows rows, uintptr_t address, size_t tag) {
  for (size_t i = home_of(address, tag);; i++) {
    struct row *row = &rows.at[i & rows.mask];
    if (!row->value || (row->address == address && row->tag == tag))
      return row;
  }
}

uintptr_t hive_table_get(const volatile void *address, size_t tag) {
  for (;;) {
    unsigned long before = version;
    uintptr_t value = find(current(), (uintptr_t)address, tag)->value;
    if (before % 2 == 0 && before == version)
      return value;
  }
}

static void store(struct row *row, uintptr_t address, size_t tag,
                  uintptr_t value) {
  __c11_atomic_store(&row->address, address, __ATOMIC_RELEASE);
  __c11_atomic_store(&row->tag, tag, __ATOMIC_RELEASE);
  __c11_atomic_store(&row->value, value, __ATOMIC_RELEASE);
}

/* A reader may still be in the old rows, so they stay. Together they are
 * smaller than the new ones. */
static void grow(void) {
  struct rows old = current();
  size_t capacity = 2 * (old.mask + 1);
  struct rows *rows =
      hive_allocate(1, sizeof *rows + capacity * sizeof *rows->at);
  *rows = (struct rows){capacity - 1, (struct row *)(rows + 1)};
  for (size_t i = 0; i <= old.mask; i++) {
    const struct row *row = &old.at[i];
    if (row->value)
      store(find(*rows, row->address, row->tag), row->address, row->tag,
            row->value);
  }
  grown = rows;
}

/* Later rows move back, so that no search stops short at the gap. */
static void remove_row(struct rows rows, size_t gap) {
  for (size_t i = gap + 1; rows.at[i & rows.mask].value; i++) {
    const struct row *row = &rows.at[i & rows.mask];
    size_t displacement = (i - home_of(row->address, row->tag)) & rows.mask;
    if (displacement >= i - gap) {
      store(&rows.at[gap & rows.mask], row->address, row->tag, row->value);
      gap = i;
    }
  }
  store(&rows.at[gap & rows.mask], 0, 0, 0);
}

void hive_table_set(const volatile void *address, size_t tag, uintptr_t value) {
  if (used > current().mask / 2)
    grow();
  struct rows rows = current();
  struct row *row = find(rows, (uintptr_t)address, tag);
  used += (value != 0) - (row->value != 0);
  unsigned long before = version;
  __c11_atomic_store(&version, before + 1, __ATOMIC_RELAXED);
  if (value)
    store(row, (uintptr_t)address, tag, value);
  else if (row->value)
    remove_row(rows, row - rows.at);
  __c11_atomic_store(&version, before + 2, __ATOMIC_RELEASE);
}
