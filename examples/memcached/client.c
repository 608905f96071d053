/* Who a client is, and how long its instance lives. */
#include "memcached.h"

#include <err.h>
#include <hive.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>

_Thread_local struct client *current_client;

static struct client *everyone;
static struct client *users;
static pthread_mutex_t users_lock = PTHREAD_MUTEX_INITIALIZER;

static struct client *client_create(const char *name) {
  size_t name_size = name ? strlen(name) + 1 : 0;
  struct client *client = calloc(1, sizeof *client + name_size);
  if (!client)
    return NULL;
  if ((uintptr_t)client >> 48)
    errx(EX_SOFTWARE, "a client's address does not fit in an item");
  client->instance = hive_create("client");
  if (!client->instance) {
    free(client);
    return NULL;
  }
  client->references = 1;
  pthread_mutex_init(&client->lock, NULL);
  if (name)
    client->name = memcpy(client + 1, name, name_size);
  return client;
}

void client_release(struct client *client) {
  if (--client->references)
    return;
  pthread_mutex_destroy(&client->lock);
  free(client);
}

void client_select(const struct client *client) {
  if (hive_select(client->instance))
    err(EX_SOFTWARE, "cannot select a client's instance");
}

void client_init(void) {
  if (settings.memory_file)
    errx(EX_USAGE, "-e cannot work: values are not in the slabs that it saves");
  if (settings.udpport && !settings.shared_cache)
    errx(EX_USAGE,
         "UDP cannot tell clients apart, so it needs -o shared_cache");
  if (settings.shared_cache && !(everyone = client_create("everyone")))
    err(EX_OSERR, "cannot create the shared client");
}

/* A value takes its room in a slab, and as much again in an instance. A shared
 * cache holds as many items as Memcached does, which its tests count on. */
size_t client_slab_limit(void) {
  return settings.shared_cache ? settings.maxbytes : settings.maxbytes / 2;
}

bool client_connect(conn *c) {
  c->client = everyone ? everyone : client_create(NULL);
  return c->client;
}

bool client_log_in(conn *c, const char *name) {
  if (everyone)
    return true;

  pthread_mutex_lock(&users_lock);
  struct client *user = users;
  while (user && strcmp(user->name, name))
    user = user->next;
  if (!user && (user = client_create(name))) {
    user->next = users;
    users = user;
  }
  pthread_mutex_unlock(&users_lock);
  if (!user)
    return false;

  client_disconnect(c);
  current_client = c->client = user;
  return true;
}

/* The values are wiped at once. Their items are reclaimed as expired ones are.
 */
void client_disconnect(conn *c) {
  struct client *client = c->client;
  c->client = NULL;
  if (!client || client->name)
    return;

  pthread_mutex_lock(&client->lock);
  client->gone = true;
  if (hive_destroy(client->instance))
    err(EX_SOFTWARE, "cannot destroy a client's instance");
  pthread_mutex_unlock(&client->lock);
  client_release(client);
}
