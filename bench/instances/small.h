/* Many small instances. Each has a 32-byte key, a counter, and one block of 64
 * bytes in its heap. */
#ifndef BENCH_SMALL_H
#define BENCH_SMALL_H

#include "../race.h"

enum { MAX_SMALL = 100000 };

/* Touches the array of handles, so that it is not charged to the instances. */
void prepare_small(void);

/* How many exist. */
extern size_t small_count;

/* The first creates `repeats` more. The second makes the first entry to the
 * newest `repeats`, which fills them. */
kernel create_small, fill_small;
/* Does both, until there are `count`. */
void grow_small(size_t count);

/* Goes round the first `count` instances. */
struct walk {
  size_t count, next;
};

/* Each calls an entry that adds to a private counter. */
kernel enter_ordinary, enter_selected;
void change_instance(struct walk *walk, size_t repeats);

#endif
