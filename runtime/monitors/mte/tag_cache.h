/* The part of the cache of tags that a hit needs. tag_cache.c has the rest. */
#ifndef HIVE_TAG_CACHE_H
#define HIVE_TAG_CACHE_H

#include "runtime/core/instances/post.h"

/* hive_instance.hold */
enum { HOLD_TAG = 0xf, HOLD_CLOSED = 0x10, HOLD_PIN = 0x20 };

/* A use is dated by the number of misses so far, and then by the thread's hits.
 */
enum { HIT_BITS = 24 };

struct tag_slot {
  uint32_t instance; /* Or 0. */
  uint64_t last_use;
  uint64_t busy_since;            /* When it was first found pinned, or 0. */
  const struct hive_post *user;   /* Who brought the instance in. */
  const struct hive_post *closer; /* Who gets the tag next. */
} __attribute__((aligned(64)));

struct tag_cache {
  int lock;
  unsigned tags;                 /* A bit for each. */
  unsigned count, first, stride; /* The same, as a progression. */
  uint64_t misses;
  struct tag_slot slots[HIVE_MAX_DOMAINS + 1]; /* By tag. */
};
_Static_assert(sizeof(struct tag_cache) <=
                   sizeof((struct hive_family){0}.monitor),
               "the cache does not fit");

void hive_lock_cache(unsigned party);
void hive_unlock_cache(unsigned party);
unsigned hive_wait_for_tag(struct hive_post *post, uint32_t index);
void hive_leave_closed_tag(unsigned party);
/* After a fault. Returns whether `address` is the running instance's heap. */
bool hive_mte_unpark(const struct hive_post *post, uintptr_t address);

static inline struct tag_cache *cache_of(unsigned party) {
  return (struct tag_cache *)hive_family(party)->monitor;
}

static inline void note_use(const struct hive_post *post, unsigned tag) {
  struct tag_cache *cache = cache_of(hive_post_party(post));
  __atomic_store_n(&cache->slots[tag].last_use,
                   __atomic_load_n(&cache->misses, __ATOMIC_RELAXED)
                           << HIT_BITS |
                       post->hits % (1 << HIT_BITS),
                   __ATOMIC_RELAXED);
}

static inline unsigned try_to_pin(uint32_t *hold) {
  uint32_t seen = __atomic_load_n(hold, __ATOMIC_RELAXED);
  while ((seen & HOLD_TAG) && !(seen & HOLD_CLOSED))
    if (__atomic_compare_exchange_n(hold, &seen, seen + HOLD_PIN, true,
                                    __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
      return seen & HOLD_TAG;
  return 0;
}

static inline unsigned hive_pin_tag(struct hive_post *post, uint32_t index) {
  unsigned tag =
      try_to_pin(&hive_instance_at(hive_post_party(post), index)->hold);
  if (tag)
    post->hits++;
  else
    tag = hive_wait_for_tag(post, index);
  note_use(post, tag);
  return tag;
}

static inline void hive_unpin_tag(struct hive_post *post, uint32_t index) {
  unsigned party = hive_post_party(post);
  if (__atomic_sub_fetch(&hive_instance_at(party, index)->hold, HOLD_PIN,
                         __ATOMIC_SEQ_CST) &
      HOLD_CLOSED)
    hive_leave_closed_tag(party);
}

#endif
