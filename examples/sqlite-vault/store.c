#include "store.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define APPLICATION_ID 1213615188 /* "HVLT" */
#define FORMAT_VERSION 1
#define BUSY_TIMEOUT_MS 10000

#define QUOTE(text) #text
#define TEXT_OF(macro) QUOTE(macro)

/* Every vault has an empty value under this name, which users cannot choose. It
 * tells a wrong key from a damaged value. */
static const char key_check_name[] = "";

static _Noreturn void fail(sqlite3 *db) {
  errx(EXIT_FAILURE, "%s: %s", sqlite3_db_filename(db, "main"),
       sqlite3_errmsg(db));
}

static void check(sqlite3 *db, int status) {
  if (status != SQLITE_OK)
    fail(db);
}

static void execute(sqlite3 *db, const char *sql) {
  check(db, sqlite3_exec(db, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(sqlite3 *db, const char *sql) {
  sqlite3_stmt *statement;
  check(db, sqlite3_prepare_v2(db, sql, -1, &statement, NULL));
  return statement;
}

/* Returns whether there is a row. */
static bool step(sqlite3_stmt *statement) {
  int status = sqlite3_step(statement);
  if (status != SQLITE_ROW && status != SQLITE_DONE)
    fail(sqlite3_db_handle(statement));
  return status == SQLITE_ROW;
}

static int query_number(sqlite3 *db, const char *sql) {
  sqlite3_stmt *query = prepare(db, sql);
  int number = step(query) ? sqlite3_column_int(query, 0) : 0;
  sqlite3_finalize(query);
  return number;
}

/* A column of the wrong size leaves zeros, which will not authenticate. */
static void copy_column(sqlite3_stmt *row, int column, void *to, int size) {
  const void *from = sqlite3_column_blob(row, column);
  if (sqlite3_column_bytes(row, column) == size)
    memcpy(to, from, (size_t)size);
}

/* Returns NULL if there is no such name. */
static struct parcel *read_sealed(sqlite3 *db, const char *name) {
  sqlite3_stmt *row =
      prepare(db, "SELECT data, nonce, tag FROM item WHERE name = ?");
  check(db, sqlite3_bind_text(row, 1, name, -1, SQLITE_STATIC));
  struct parcel *parcel = NULL;
  if (step(row)) {
    const void *data = sqlite3_column_blob(row, 0);
    parcel = parcel_new(name, data, (size_t)sqlite3_column_bytes(row, 0));
    copy_column(row, 1, parcel->nonce, sizeof parcel->nonce);
    copy_column(row, 2, parcel->tag, sizeof parcel->tag);
  }
  sqlite3_finalize(row);
  return parcel;
}

/* Asks the file system, since SQLite takes a file of one byte for empty. */
static bool is_empty(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    err(EXIT_FAILURE, "%s", path);
  return status.st_size == 0;
}

static void create_if_empty(sqlite3 *db, const char *path) {
  execute(db, "BEGIN IMMEDIATE");
  if (!is_empty(path)) {
    execute(db, "ROLLBACK");
    return;
  }
  execute(db, "PRAGMA application_id = " TEXT_OF(APPLICATION_ID));
  execute(db, "PRAGMA user_version = " TEXT_OF(FORMAT_VERSION));
  execute(db, "CREATE TABLE item(name TEXT PRIMARY KEY, nonce BLOB NOT NULL,"
              " tag BLOB NOT NULL, data BLOB NOT NULL) STRICT");
  store_put(db, key_check_name, NULL, 0);
  execute(db, "COMMIT");
}

static void check_format(sqlite3 *db, const char *path) {
  if (query_number(db, "PRAGMA application_id") != APPLICATION_ID)
    errx(EXIT_FAILURE, "%s: not a vault", path);
  int version = query_number(db, "PRAGMA user_version");
  if (version != FORMAT_VERSION)
    errx(EXIT_FAILURE, "%s: has format %d, but this program reads format %d",
         path, version, FORMAT_VERSION);
}

static void check_key(sqlite3 *db, const char *path) {
  struct parcel *parcel = read_sealed(db, key_check_name);
  if (!parcel)
    errx(EXIT_FAILURE, "%s: damaged: its key check is missing", path);
  if (!parcel_open(parcel))
    errx(EXIT_FAILURE, "%s: wrong key for this vault", path);
  parcel_free(parcel);
}

sqlite3 *store_open(const char *path, bool create) {
  sqlite3 *db;
  int flags = SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0);
  if (sqlite3_open_v2(path, &db, flags, NULL) != SQLITE_OK) {
    int error = sqlite3_system_errno(db);
    errx(EXIT_FAILURE, "%s: %s", path,
         error ? strerror(error) : sqlite3_errmsg(db));
  }
  /* SQLite takes "" and ":memory:" for databases that vanish on exit. */
  if (!*sqlite3_db_filename(db, "main"))
    errx(EXIT_FAILURE, "'%s' does not name a file", path);
  check(db, sqlite3_busy_timeout(db, BUSY_TIMEOUT_MS));
  if (create)
    create_if_empty(db, path);
  check_format(db, path);
  check_key(db, path);
  return db;
}

void store_close(sqlite3 *db) { check(db, sqlite3_close(db)); }

void store_put(sqlite3 *db, const char *name, const void *data, size_t size) {
  struct parcel *parcel = parcel_new(name, data, size);
  parcel_seal(parcel);
  sqlite3_stmt *row = prepare(db, "REPLACE INTO item VALUES (?, ?, ?, ?)");
  check(db, sqlite3_bind_text(row, 1, name, -1, SQLITE_STATIC));
  check(db, sqlite3_bind_blob(row, 2, parcel->nonce, sizeof parcel->nonce,
                              SQLITE_STATIC));
  check(db, sqlite3_bind_blob(row, 3, parcel->tag, sizeof parcel->tag,
                              SQLITE_STATIC));
  check(db, sqlite3_bind_blob64(row, 4, parcel->data, size, SQLITE_STATIC));
  step(row);
  sqlite3_finalize(row);
  parcel_free(parcel);
}

struct parcel *store_get(sqlite3 *db, const char *name) {
  struct parcel *parcel = read_sealed(db, name);
  if (!parcel)
    errx(EXIT_FAILURE, "nothing is stored as '%s'", name);
  if (!parcel_open(parcel))
    errx(EXIT_FAILURE, "'%s' has been damaged or tampered with", name);
  return parcel;
}
