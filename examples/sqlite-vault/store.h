/* Sealed values in an SQLite database, in the host. The key must be loaded
 * first. These functions print a message and exit on any error. */
#ifndef VAULT_STORE_H
#define VAULT_STORE_H

#include "parcel.h"

#include <sqlite3.h>

/* SQLite's rows hold 10^9 bytes. */
#define STORE_MAX_VALUE_SIZE 999000000

/* Checks the vault's format and that the key is its own. With `create`, a
 * missing or empty file becomes a new vault. */
sqlite3 *store_open(const char *path, bool create);
void store_close(sqlite3 *db);

void store_put(sqlite3 *db, const char *name, const void *data, size_t size);
/* The caller frees the result with parcel_free. */
struct parcel *store_get(sqlite3 *db, const char *name);

#endif
