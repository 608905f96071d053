/* Public blocks that an instance has lent to the host, and that end with it. No
 * code runs in an instance as it is destroyed, so the host keeps the list. */
#include "host.h"
#include "runtime/core/instances/abi.h"

#include <pthread.h>
#include <stdlib.h>

struct keepsake {
  struct keepsake *next, **link;
  uint64_t instance;
  size_t size;
};

enum { LISTS = 16384 };
static struct keepsake *lists[LISTS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct keepsake **list_of(uint64_t instance) {
  return &lists[hive_handle_index(instance) % LISTS];
}

void __hive_lock_keepsakes(void) { pthread_mutex_lock(&lock); }
void __hive_unlock_keepsakes(void) { pthread_mutex_unlock(&lock); }

void *__hive_new_keepsake(uint64_t instance, size_t size) {
  struct keepsake *block = calloc(1, sizeof *block + size);
  if (!block)
    return NULL;
  struct keepsake **list = list_of(instance);
  __hive_lock_keepsakes();
  *block = (struct keepsake){*list, list, instance, size};
  if (block->next)
    block->next->link = &block->next;
  __atomic_store_n(list, block, __ATOMIC_RELAXED);
  __hive_unlock_keepsakes();
  return block + 1;
}

static void discard(struct keepsake *block) {
  __atomic_store_n(block->link, block->next, __ATOMIC_RELAXED);
  if (block->next)
    block->next->link = block->link;
  explicit_bzero(block + 1, block->size);
  free(block);
}

void __hive_free_keepsake(void *block) {
  __hive_lock_keepsakes();
  discard((struct keepsake *)block - 1);
  __hive_unlock_keepsakes();
}

void __hive_free_keepsakes(uint64_t instance) {
  if (!__atomic_load_n(list_of(instance), __ATOMIC_RELAXED))
    return;
  __hive_lock_keepsakes();
  for (struct keepsake *block = *list_of(instance), *next; block;
       block = next) {
    next = block->next;
    if (block->instance == instance)
      discard(block);
  }
  __hive_unlock_keepsakes();
}
