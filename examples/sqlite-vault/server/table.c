#include "table.h"

#include <err.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

/* At most 256 MiB, in pages of SQLite's default size. */
static const char schema[] =
    "PRAGMA max_page_count = 65536;"
    "CREATE TABLE IF NOT EXISTS secret(owner BLOB, name TEXT,"
    " seal BLOB NOT NULL, value BLOB NOT NULL, PRIMARY KEY(owner, name))"
    " STRICT, WITHOUT ROWID";

static sqlite3_stmt *put, *get;

void table_open(const char *path) {
  sqlite3 *db;
  int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
  if (sqlite3_open_v2(path, &db, flags, NULL) ||
      sqlite3_exec(db, schema, NULL, NULL, NULL) ||
      sqlite3_prepare_v2(db, "REPLACE INTO secret VALUES (?, ?, ?, ?)", -1,
                         &put, NULL) ||
      sqlite3_prepare_v2(
          db, "SELECT seal, value FROM secret WHERE owner = ? AND name = ?", -1,
          &get, NULL))
    errx(EXIT_FAILURE, "%s: %s", path, sqlite3_errmsg(db));
}

/* A bind cannot fail, since the buffers are small and are not copied. */
static int step(sqlite3_stmt *statement, const struct owner *owner,
                const char *name) {
  sqlite3_bind_blob(statement, 1, owner, sizeof *owner, SQLITE_STATIC);
  sqlite3_bind_text(statement, 2, name, -1, SQLITE_STATIC);
  return sqlite3_step(statement);
}

const char *table_put(const struct owner *owner, const char *name,
                      const struct row *row) {
  sqlite3_bind_blob(put, 3, &row->seal, sizeof row->seal, SQLITE_STATIC);
  sqlite3_bind_blob64(put, 4, row->value, row->size, SQLITE_STATIC);
  int status = step(put, owner, name);
  sqlite3_reset(put);
  return status == SQLITE_DONE ? NULL : sqlite3_errstr(status);
}

static const char *copy_row(struct row *row) {
  const void *seal = sqlite3_column_blob(get, 0);
  const void *value = sqlite3_column_blob(get, 1);
  row->size = (size_t)sqlite3_column_bytes(get, 1);
  if (sqlite3_column_bytes(get, 0) != sizeof row->seal ||
      row->size > MAX_VALUE_SIZE)
    return "damaged";
  memcpy(&row->seal, seal, sizeof row->seal);
  if (row->size)
    memcpy(row->value, value, row->size);
  return NULL;
}

const char *table_get(const struct owner *owner, const char *name,
                      struct row *row) {
  int status = step(get, owner, name);
  const char *error = status == SQLITE_ROW    ? copy_row(row)
                      : status == SQLITE_DONE ? "not found"
                                              : sqlite3_errstr(status);
  sqlite3_reset(get);
  return error;
}
