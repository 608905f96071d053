/* NanoZone's three data structures, at its sizes. collections.c is compiled
 * once as host code, where the functions are plain_*, and once for the domain
 * `client`, where they are the entries private_*.
 *
 * Each maps the keys from 0 to one less than its size to value_of(key). */
#ifndef BENCH_COLLECTIONS_H
#define BENCH_COLLECTIONS_H

#include <stdint.h>

/* With malloc's headers, about 20 KB, 5 MB and 20 KB. */
enum { LIST_SIZE = 420, TREE_SIZE = 300000, TABLE_SIZE = 340 };

static inline uint64_t value_of(uint64_t key) { return ~key; }

/* Aborts if memory runs out. */
typedef void *builder(void);
/* Returns 0 if there is no such key. */
typedef uint64_t finder(const void *collection, uint64_t key);

builder plain_build_list, plain_build_tree, plain_build_table;
builder private_build_list, private_build_tree, private_build_table;
finder plain_find_list, plain_find_tree, plain_find_table;
finder private_find_list, private_find_tree, private_find_table;

#endif
