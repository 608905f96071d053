/* Hands a family's few tags round among its instances.
 *
 * A C pointer carries no tag, so an instance can lose its own, and get another,
 * whenever none of its calls is running. Each running call has a *pin* on it.
 * A call that is waiting in the host has none.
 *
 * If every tag is pinned, a thread that has waited for a while *closes* one: no
 * call can pin it again, and a signal makes the running ones let go. So threads
 * take turns, whatever they are waiting for.
 */
#include "tag_cache.h"

#include "runtime/core/instances/instances.h"
#include "tags.h"

#include <time.h>

enum { FUTEX_WAIT_PRIVATE = 128, FUTEX_WAKE_PRIVATE = 129 };
enum { UNLOCKED, LOCKED, CONTENDED };

/* In nanoseconds: how long a running call keeps a tag that is wanted, and how
 * often a thread that wants one looks. */
enum { TURN = 1000000, POLL = 100000 };

/* After this many misses, no thread's share protects an unused instance. */
enum { PATIENCE = 1024 };

/* An extent of this size gets its tag back only when it is touched. Tagging it
 * and parking it again cost about as much as that fault. */
enum { LEAST_LAZY = 32768 };

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `tag`. */
#define EACH_TAG(tag, cache)                                                   \
  for (unsigned rest_ = (cache)->tags, tag;                                    \
       rest_ && ((tag) = __builtin_ctz(rest_), true); rest_ &= rest_ - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

void hive_lock_cache(unsigned party) {
  int *lock = &cache_of(party)->lock, state = UNLOCKED;
  if (__atomic_compare_exchange_n(lock, &state, LOCKED, false, __ATOMIC_ACQUIRE,
                                  __ATOMIC_RELAXED))
    return;
  while (__atomic_exchange_n(lock, CONTENDED, __ATOMIC_ACQUIRE) != UNLOCKED)
    hive_syscall(SYS_futex, (uintptr_t)lock, FUTEX_WAIT_PRIVATE, CONTENDED, 0,
                 0);
}

void hive_unlock_cache(unsigned party) {
  int *lock = &cache_of(party)->lock;
  if (__atomic_exchange_n(lock, UNLOCKED, __ATOMIC_RELEASE) == CONTENDED)
    hive_syscall(SYS_futex, (uintptr_t)lock, FUTEX_WAKE_PRIVATE, 1, 0, 0);
}

/* The first post among the records after `*number`, or NULL. */
static const struct hive_post *next_post(unsigned party, size_t *number) {
  while (++*number <= hive_state->thread_count)
    if (hive_has_post(hive_thread_at(*number), party))
      return hive_post(hive_thread_at(*number), party);
  return NULL;
}

/* Other calls come and go meanwhile, but not this instance's: none has a pin.
 */
static void retag_stacks(unsigned party, uint32_t index, unsigned tag) {
  size_t number = 0;
  for (const struct hive_post *post; (post = next_post(party, &number));) {
    uint32_t depth = __atomic_load_n(&post->depth, __ATOMIC_RELAXED);
    for (const struct hive_call *call = post->calls; depth--; call++)
      if (__atomic_load_n(&call->instance, __ATOMIC_RELAXED) == index) {
        struct hive_range stack = hive_call_stack(post, call);
        hive_set_tags(hive_labelled(stack.start, tag), stack.end - stack.start);
      }
  }
}

static void retag_extent(unsigned party, struct hive_node *extent,
                         unsigned tag) {
  /* In this order, the child of a fork takes back whatever may have a tag. */
  if (tag != HIVE_NOBODY)
    extent->is_parked = false;
  hive_set_tags(hive_labelled(hive_pool_address(party, extent->start), tag),
                hive_bytes(extent->size));
  extent->is_parked = tag == HIVE_NOBODY;
}

/* Whichever way, a large extent that is parked stays so. */
static void retag(unsigned party, uint32_t index, unsigned tag,
                  bool has_stacks) {
  for (uint32_t node = hive_instance_at(party, index)->extents; node;) {
    struct hive_node *extent = hive_node_at(party, node);
    if (!extent->is_parked ||
        (tag != HIVE_NOBODY && hive_bytes(extent->size) < LEAST_LAZY))
      retag_extent(party, extent, tag);
    node = extent->next;
  }
  if (has_stacks)
    retag_stacks(party, index, tag);
}

bool hive_mte_unpark(const struct hive_post *post, uintptr_t address) {
  unsigned party = hive_post_party(post);
  hive_lock_cache(party);
  uint32_t node = __atomic_load_n(
      &hive_instance_at(party, post->running)->extents, __ATOMIC_ACQUIRE);
  for (struct hive_node *extent; node; node = extent->next) {
    extent = hive_node_at(party, node);
    if (address - hive_pool_address(party, extent->start) <
        hive_bytes(extent->size)) {
      if (extent->is_parked)
        retag_extent(party, extent, post->label);
      break;
    }
  }
  hive_unlock_cache(party);
  return node;
}

static void park(unsigned party, struct tag_slot *slot) {
  uint32_t index = slot->instance;
  retag(party, index, HIVE_NOBODY, hive_users(hive_instance_at(party, index)));
  slot->instance = 0;
}

/* Returns whether the slot is empty. */
static bool evict(unsigned party, unsigned tag) {
  struct tag_slot *slot = &cache_of(party)->slots[tag];
  if (!slot->instance)
    return true;
  uint32_t *hold = &hive_instance_at(party, slot->instance)->hold;
  uint32_t unpinned = __atomic_load_n(hold, __ATOMIC_RELAXED) % HOLD_PIN;
  if (!__atomic_compare_exchange_n(hold, &unpinned, 0, false, __ATOMIC_ACQUIRE,
                                   __ATOMIC_RELAXED))
    return false;
  park(party, slot);
  return true;
}

void hive_forget_label(unsigned party, uint32_t index) {
  struct hive_instance *instance = hive_instance_at(party, index);
  cache_of(party)->slots[instance->hold & HOLD_TAG].instance = 0;
  instance->hold = 0;
}

void hive_reset_labels(unsigned party) {
  struct tag_cache *cache = cache_of(party);
  EACH_TAG(tag, cache) {
    struct tag_slot *slot = &cache->slots[tag];
    if (slot->instance) {
      hive_instance_at(party, slot->instance)->hold = 0;
      park(party, slot);
    }
    slot->closer = NULL;
  }
  cache->lock = UNLOCKED;
}

/* Whether the thread has brought in its fair share of what is in use. */
static bool has_share(const struct tag_cache *cache,
                      const struct hive_post *post) {
  unsigned tags = 0, own = 0, threads = 1;
  uint64_t seen = 0;
  EACH_TAG(tag, cache) {
    const struct hive_post *user = cache->slots[tag].user;
    uint64_t bit = 1UL << hive_thread_number((uintptr_t)user) % 64;
    tags++;
    own += user == post;
    threads += user != post && !(seen & bit);
    seen |= bit;
  }
  return own && (own + 1) * threads > tags;
}

/* The least recently used tag, among the pinned or the others, or 0. A thread
 * that has its share replaces its own, so it leaves other threads theirs. */
static unsigned choose(const struct hive_post *post, bool pinned) {
  unsigned party = hive_post_party(post), oldest = 0, oldest_own = 0;
  const struct tag_cache *cache = cache_of(party);
  uint64_t date = UINT64_MAX, own_date = UINT64_MAX;
  EACH_TAG(tag, cache) {
    const struct tag_slot *slot = &cache->slots[tag];
    if (slot->closer)
      continue;
    if (!slot->instance)
      return tag;
    uint64_t last_use = __atomic_load_n(&slot->last_use, __ATOMIC_RELAXED);
    if (last_use >= (slot->user == post ? own_date : date))
      continue;
    const struct hive_instance *instance =
        hive_instance_at(party, slot->instance);
    if (instance->is_hot ||
        (__atomic_load_n(&instance->hold, __ATOMIC_RELAXED) >= HOLD_PIN) !=
            pinned)
      continue;
    if (slot->user == post)
      oldest_own = tag, own_date = last_use;
    if (last_use < date)
      oldest = tag, date = last_use;
  }
  return oldest_own && oldest != oldest_own &&
                 cache->misses - (date >> HIT_BITS) < PATIENCE &&
                 has_share(cache, post)
             ? oldest_own
             : oldest;
}

static uint64_t now(void) {
  struct timespec time = {0};
  hive_syscall(SYS_clock_gettime, CLOCK_MONOTONIC, (uintptr_t)&time, 0, 0, 0);
  return time.tv_sec * 1000000000UL + time.tv_nsec;
}

/* Returns the tag if its instance has had its turn, and is now closed. */
static unsigned close_oldest(const struct hive_post *post) {
  unsigned party = hive_post_party(post), tag = choose(post, true);
  struct tag_slot *slot = &cache_of(party)->slots[tag];
  if (!tag || !slot->instance)
    return 0;
  uint64_t time = now();
  if (!slot->busy_since)
    slot->busy_since = time;
  if (time - slot->busy_since < TURN)
    return 0;
  slot->closer = post;
  __atomic_or_fetch(&hive_instance_at(party, slot->instance)->hold, HOLD_CLOSED,
                    __ATOMIC_SEQ_CST);
  hive_family(party)->preemptions++;
  return tag;
}

/* A tag that no memory has, or 0. `*closed` is one that this thread has closed.
 */
static unsigned find_free(const struct hive_post *post, unsigned *closed) {
  unsigned party = hive_post_party(post), tag;
  if (!*closed) {
    while ((tag = choose(post, false)))
      if (evict(party, tag))
        return tag;
    if (!(*closed = close_oldest(post)))
      return 0;
  }

  tag = *closed;
  struct tag_slot *slot = &cache_of(party)->slots[tag];
  if (evict(party, tag)) {
    slot->closer = NULL;
    *closed = 0;
    return tag;
  }
  size_t number = 0;
  for (const struct hive_post *other; (other = next_post(party, &number));) {
    if (__atomic_load_n(&other->running, __ATOMIC_SEQ_CST) == slot->instance)
      hive_ask_to_yield(other->kernel_id);
  }
  return 0;
}

/* It comes with a pin. The slot names the instance before any memory has the
 * tag, so that the child of a fork can take it back. */
static void bring_in(const struct hive_post *post, uint32_t index,
                     unsigned tag) {
  unsigned party = hive_post_party(post);
  struct tag_cache *cache = cache_of(party);
  struct hive_instance *instance = hive_instance_at(party, index);
  struct tag_slot *slot = &cache->slots[tag];
  slot->instance = index;
  slot->user = post;
  slot->busy_since = 0;
  __atomic_store_n(&cache->misses, cache->misses + 1, __ATOMIC_RELAXED);
  retag(party, index, tag, hive_users(instance) > 1 || post->depth);
  instance->tenure++;
  __atomic_store_n(&instance->hold, tag | HOLD_PIN, __ATOMIC_RELEASE);
}

unsigned hive_wait_for_tag(struct hive_post *post, uint32_t index) {
  unsigned party = hive_post_party(post), closed = 0;
  uint32_t *hold = &hive_instance_at(party, index)->hold;
  post->misses++;
  for (;;) {
    hive_lock_cache(party);
    unsigned tag = closed || !*hold ? find_free(post, &closed) : 0;
    /* Another thread may have brought it in while this one waited. */
    if (tag && !*hold)
      bring_in(post, index, tag);
    else
      tag = closed ? 0 : try_to_pin(hold);
    hive_unlock_cache(party);
    if (tag)
      return tag;
    hive_syscall(SYS_nanosleep, (uintptr_t)&(struct timespec){0, POLL}, 0, 0, 0,
                 0);
  }
}

/* A signal may be on its way, and must not interrupt a call of the host's. It
 * has been sent once the lock is free, and any system call then takes it. */
void hive_leave_closed_tag(unsigned party) {
  hive_lock_cache(party);
  hive_unlock_cache(party);
  now();
}
