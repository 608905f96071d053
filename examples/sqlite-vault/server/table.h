/* Every client's sealed values, in one SQLite table in the host. */
#ifndef VAULT_TABLE_H
#define VAULT_TABLE_H

#include "session.h"

enum { MAX_VALUE_SIZE = 16384 };

struct row {
  struct seal seal;
  char *value;
  size_t size;
};

/* Exits on an error. */
void table_open(const char *path);

/* These return NULL, or a message. */
const char *table_put(const struct owner *owner, const char *name,
                      const struct row *row);
/* `row->value` must have room for the largest value. */
const char *table_get(const struct owner *owner, const char *name,
                      struct row *row);

#endif
