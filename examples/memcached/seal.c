/* Moves items' values into their clients' instances, and uses them there. */
#include "memcached.h"

#include <string.h>

#include "value.h"

_Static_assert(sizeof(item) == 48,
               "the owner must not change the slab classes");

/* A chunked item's own chunk is empty, so this is the one after it. */
static item_chunk *first_chunk(item *it) {
  return ((item_chunk *)ITEM_schunk(it))->next;
}

static bool is_chunked(const item *it) { return it->it_flags & ITEM_CHUNKED; }
static bool is_sealed(const item *it) { return it->it_flags & ITEM_SEALED; }

static char *room(item *it) {
  return is_chunked(it) ? first_chunk(it)->data : ITEM_data(it);
}

static void wipe_room(item *it) {
  if (!is_chunked(it)) {
    memset(ITEM_data(it), 0, it->nbytes);
    return;
  }
  for (item_chunk *chunk = first_chunk(it); chunk; chunk = chunk->next)
    memset(chunk->data, 0, chunk->used);
}

static void set_value(item *it, char *value) {
  memcpy(room(it), &value, sizeof value);
  it->it_flags |= ITEM_SEALED;
}

char *item_value(item *it) {
  char *value = room(it);
  if (is_sealed(it))
    memcpy(&value, room(it), sizeof value);
  return value;
}

void item_adopt(item *it) {
  it->client = (uintptr_t)current_client;
  current_client->references++;
}

void item_disown(item *it) {
  struct client *client = ITEM_client(it);
  if (!is_sealed(it)) {
    wipe_room(it);
  } else if (item_value(it)) {
    pthread_mutex_lock(&client->lock);
    if (!client->gone) {
      client_select(client);
      value_free(item_value(it));
    }
    pthread_mutex_unlock(&client->lock);
  }
  client_release(client);
}

bool item_clone(item *copy, item *it, size_t size) {
  struct client *client = ITEM_client(it);
  char *value = NULL;
  if (is_sealed(it)) {
    pthread_mutex_lock(&client->lock);
    if (!client->gone) {
      client_select(client);
      value = value_create(it->nbytes, item_value(it), it->nbytes, NULL);
    }
    pthread_mutex_unlock(&client->lock);
    if (!value)
      return false;
  }
  memcpy(copy, it, size);
  if (value)
    set_value(copy, value);
  client->references++;
  return true;
}

/* From here on the instance is the connection's, never the item's. So if a bug
 * hands a connection another client's item, its value is out of reach. */

bool item_seal(item *it, item *replaced) {
  if (is_sealed(it) || it->nbytes == 2)
    return true;

  /* If only the hash table and the caller hold the old item, its value can go
   * now, which saves the entry that would free it. */
  char *old = NULL;
  if (replaced && is_sealed(replaced) && replaced->refcount == 2)
    old = item_value(replaced);

  size_t length = is_chunked(it) ? first_chunk(it)->used : it->nbytes;
  char *value = old;
  client_select(current_client);
  if (old && replaced->nbytes == it->nbytes)
    value_write(value, room(it), length);
  else if (!(value = value_create(it->nbytes, room(it), length, old)))
    return false;
  if (old)
    set_value(replaced, NULL);

  if (is_chunked(it))
    for (item_chunk *chunk = first_chunk(it)->next; chunk;
         chunk = chunk->next) {
      value_write(value + length, chunk->data, chunk->used);
      length += chunk->used;
    }
  wipe_room(it);
  set_value(it, value);
  return true;
}

bool item_seal_joined(item *it, item *old, int command) {
  if (!item_seal(it, NULL))
    return false;
  /* Memcached has copied the old item's room, which is right if it is empty. */
  if (!is_sealed(old))
    return true;
  if (command == NREAD_APPEND || command == NREAD_APPENDVIV)
    value_write(item_value(it), item_value(old), old->nbytes - 2);
  else
    value_write(item_value(it) + it->nbytes - old->nbytes, item_value(old),
                old->nbytes);
  return true;
}

bool item_get_number(item *it, uint64_t *number) {
  client_select(current_client);
  return value_get_number(item_value(it), it->nbytes, number);
}

void item_set_number(item *it, const char *digits, size_t length) {
  client_select(current_client);
  value_set_number(item_value(it), it->nbytes, digits, length);
}

ssize_t client_sendmsg(conn *c, const struct msghdr *message, int flags) {
  for (mc_resp *response = c->resp_head; response; response = response->next)
    if (response->item) {
      client_select(c->client);
      return value_send(c->sfd, message, flags);
    }
  return sendmsg(c->sfd, message, flags);
}
