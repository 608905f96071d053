#include "memcached.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "overread.h"
#include "value.h"

PRI_ENTRY(client)
static void read_in_instance(char *reply, const char *part, size_t length) {
  memcpy(reply, part, length);
}

static item *find(conn *c, const char *key) {
  item *it = item_get(key, strlen(key), c->thread, DONT_UPDATE);
  if (!it)
    out_string(c, "NOT_FOUND");
  return it;
}

void peek(conn *c, const char *side, const char *key, const char *offset,
          const char *length) {
  int64_t start;
  int32_t size;
  if (!safe_strtoll(offset, &start) || !safe_strtol(length, &size) ||
      size <= 0) {
    out_string(c, "CLIENT_ERROR bad command line format");
    return;
  }
  item *it = find(c, key);
  if (!it)
    return;

  const char *part = item_value(it) + start; /* The bug. */
  char *reply = malloc(size);
  if (reply && !strcmp(side, "host")) {
    memcpy(reply, part, size);
  } else if (reply) {
    client_select(c->client);
    read_in_instance(reply, part, size);
  }
  item_remove(it);
  write_and_free(c, reply, size);
}

void where(conn *c, const char *key) {
  item *it = find(c, key);
  if (!it)
    return;
  char address[24];
  snprintf(address, sizeof address, "%" PRIuPTR, (uintptr_t)item_value(it));
  item_remove(it);
  out_string(c, address);
}
