/* One system call on copies, for a kernel that cannot reach private memory and
 * may lie. A call is described as parts, each of which is a pointer argument,
 * or a pointer in a private structure that is itself a part. Those that are
 * private travel together in one block of host memory. A reply is checked only
 * after it has been taken back, where the host can no longer change it.
 */
#ifndef HIVE_EXCHANGE_H
#define HIVE_EXCHANGE_H

#include "runtime/domain/kernel.h"
#include "runtime/libc/wrappers/fields.h"

struct part {
  struct part *next;
  void *pointer;         /* Where the kernel finds its address. */
  char *original, *copy; /* A public part has no copy. */
  size_t size, used;     /* `used` bytes of the copy need wiping. */
  hive_copier *send;     /* NULL if the kernel only writes it. */
};

struct exchange {
  long number, arguments[6];
  bool is_cancellable;
  struct part *parts;
  char *block;
  size_t size;
};

/* Adds the `size` bytes whose address is stored at `pointer`. */
void hive_add_part(struct exchange *exchange, struct part *part, void *pointer,
                   size_t size, hive_copier *send);

/* Makes the call. Returns a negated error number, or at most `limit`. */
long hive_exchange(struct exchange *exchange, size_t limit);

/* Copies back the first `size` bytes, or all if it has fewer. Returns how many
 * that is, or 0 for a public part. */
size_t hive_take_back(struct part *part, size_t size);

void hive_end_exchange(struct exchange *exchange);

static inline void hive_require_of_reply(bool holds) {
  if (!holds)
    hive_trap(HIVE_TRAP_BAD_POINTER, NULL);
}

static inline size_t hive_least(size_t a, size_t b) { return a < b ? a : b; }

/* The families of calls. Each makes the whole exchange. */
long hive_exchange_flat(struct exchange *exchange);
long hive_exchange_vector(struct exchange *exchange, bool is_sending);
long hive_exchange_messages(struct exchange *exchange, bool is_sending,
                            bool is_batch);
long hive_exchange_futex(struct exchange *exchange);
long hive_exchange_pages(struct exchange *exchange);

#endif
