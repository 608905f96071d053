/* Clients, and the items that they own. All of this runs in the host. The
 * patched memcached.h includes this file.
 *
 * An item keeps its place in Memcached's slabs, hash table and LRU, and all the
 * room that its value would take there. The value arrives in that room. Before
 * the item is linked it is *sealed*: the value moves to its client's instance,
 * and the room is wiped but for the value's address. An empty value stays. */
#ifndef CLIENT_H
#define CLIENT_H

#include <stdatomic.h>

#if defined(EXTSTORE) || defined(PROXY) || defined(TLS) || defined(ENABLE_SASL)
#error "extstore, the proxy, TLS and SASL know nothing of clients"
#endif

#define NEEDS_SHARED_CACHE "this command needs -o shared_cache"

struct client {
  uint64_t instance;
  /* One for each item, and one until the client is gone. */
  atomic_size_t references;
  /* As set by this client's flush_all. */
  _Atomic rel_time_t oldest_live;
  /* The instance is destroyed, and the remaining items count as flushed. */
  atomic_bool gone;
  /* Keeps the instance alive for a thread that serves some other client. */
  pthread_mutex_t lock;
  /* For a client that outlasts its connections. */
  const char *name;
  struct client *next;
};

/* Whose request this thread is serving. */
extern _Thread_local struct client *current_client;

#define ITEM_client(it) ((struct client *)(uintptr_t)(it)->client)

/* Exits if the settings cannot be honoured. */
void client_init(void);
/* How much of -m the slabs may take. */
size_t client_slab_limit(void);

/* Each sets c->client. They fail only if memory is short. */
bool client_connect(conn *c);
bool client_log_in(conn *c, const char *user);
void client_disconnect(conn *c);

/* Directs this thread's entries to the client's instance. */
void client_select(const struct client *client);
/* Drops one of the references. */
void client_release(struct client *client);

/* Sends responses. Their values go straight from the instance to the kernel. */
ssize_t client_sendmsg(conn *c, const struct msghdr *message, int flags);

/* Clients tend to choose the same keys, which must not share a bucket. */
static inline uint32_t client_hash(const struct client *client, const char *key,
                                   size_t length) {
  return hash(key, length) ^
         (uint32_t)((uintptr_t)client * 0x9e3779b97f4a7c15 >> 32);
}

static inline uint32_t key_hash(const char *key, size_t length) {
  return client_hash(current_client, key, length);
}

static inline uint32_t item_hash(item *it) {
  return client_hash(ITEM_client(it), ITEM_key(it), it->nkey);
}

/* Even the shortest value needs room for its address. */
static inline int item_room(int nbytes) {
  return nbytes < (int)sizeof(char *) ? (int)sizeof(char *) : nbytes;
}

/* Gives a new item to the current client. */
void item_adopt(item *it);
/* Frees or wipes the value of any client's item. */
void item_disown(item *it);
/* Copies the `size` bytes of any client's unchunked item, and its value. */
bool item_clone(item *copy, item *it, size_t size);

/* The rest is for the current client's items. */

/* The address of the value, which only the instance can follow. */
char *item_value(item *it);

/* `replaced` is null, or a locked item that `it` is about to replace, and may
 * lose its value. Fails, changing nothing, if memory is short. */
bool item_seal(item *it, item *replaced);
/* Seals the result of an append or prepend, and fills in the part from `old`.
 */
bool item_seal_joined(item *it, item *old, int command);

bool item_get_number(item *it, uint64_t *number);
void item_set_number(item *it, const char *digits, size_t length);

#endif
