#include "collections.h"

#include <stdbool.h>
#include <stdlib.h>

#ifdef IN_DOMAIN
#define SIDE(name) private_##name
#else
#define SIDE(name) plain_##name
#endif

enum { FANOUT = 64, BUCKET_BITS = 9 };

struct link {
  struct link *next;
  uint64_t key, value;
};

/* keys[i] is the least key under slots[i]. */
struct node {
  unsigned count;
  bool is_leaf;
  uint64_t keys[FANOUT];
  union {
    struct node *child;
    uint64_t value;
  } slots[FANOUT];
};

static void *allocate(size_t size) {
  void *block = calloc(1, size);
  if (!block)
    abort();
  return block;
}

static void push(struct link **head, uint64_t key) {
  struct link *link = allocate(sizeof *link);
  *link = (struct link){*head, key, value_of(key)};
  *head = link;
}

static uint64_t search(const struct link *link, uint64_t key) {
  while (link && link->key != key)
    link = link->next;
  return link ? link->value : 0;
}

void *SIDE(build_list)(void) {
  struct link *head = NULL;
  for (uint64_t key = 0; key < LIST_SIZE; key++)
    push(&head, key);
  return head;
}

uint64_t SIDE(find_list)(const void *head, uint64_t key) {
  return search(head, key);
}

/* Loads full nodes from `first` on, with `span` keys under each slot. */
static struct node *load(uint64_t first, uint64_t span) {
  struct node *node = allocate(sizeof *node);
  node->is_leaf = span == 1;
  unsigned i = 0;
  for (uint64_t key = first; i < FANOUT && key < TREE_SIZE; key += span, i++) {
    node->keys[i] = key;
    if (span == 1)
      node->slots[i].value = value_of(key);
    else
      node->slots[i].child = load(key, span / FANOUT);
  }
  node->count = i;
  return node;
}

void *SIDE(build_tree)(void) {
  uint64_t span = 1;
  while (span * FANOUT < TREE_SIZE)
    span *= FANOUT;
  return load(0, span);
}

/* The last slot whose key is not above `key`, or else the first. */
static unsigned slot_of(const struct node *node, uint64_t key) {
  unsigned low = 0, high = node->count;
  while (high - low > 1) {
    unsigned middle = (low + high) / 2;
    if (node->keys[middle] <= key)
      low = middle;
    else
      high = middle;
  }
  return low;
}

uint64_t SIDE(find_tree)(const void *root, uint64_t key) {
  const struct node *node = root;
  while (!node->is_leaf)
    node = node->slots[slot_of(node, key)].child;
  unsigned i = slot_of(node, key);
  return node->keys[i] == key ? node->slots[i].value : 0;
}

/* Fibonacci hashing. */
static size_t bucket_of(uint64_t key) {
  return key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - BUCKET_BITS);
}

void *SIDE(build_table)(void) {
  struct link **buckets = allocate(sizeof(struct link *) << BUCKET_BITS);
  for (uint64_t key = 0; key < TABLE_SIZE; key++)
    push(&buckets[bucket_of(key)], key);
  return buckets;
}

uint64_t SIDE(find_table)(const void *table, uint64_t key) {
  struct link *const *buckets = table;
  return search(buckets[bucket_of(key)], key);
}
