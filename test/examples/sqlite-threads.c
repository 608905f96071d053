// Threads write to one database in WAL mode, each through a connection of its
// own, and read through one that they share. All call functions of the host's.
//
// RUN: %{sqlite-host}
// RUN: rm -f %t.db* && %run %t.plain %t.db > %t.expected
// RUN: rm -f %t.db* && %run %t %t.db > %t.out
// RUN: diff %t.expected %t.out && FileCheck %s < %t.out
//
// CHECK: journal_mode=wal
// CHECK-NEXT: rows=200 letters=2560 changes=200
// CHECK-NEXT: text=WORKER3 ROW49 recent=13
// CHECK-NEXT: text=WORKER3 ROW48 recent=26
// CHECK-NEXT: text=WORKER3 ROW47 recent=26
// CHECK-NEXT: integrity_check=ok

#include "Inputs/sqlite/host.h"

#include <ctype.h>
#include <pthread.h>

enum { THREADS = 4, ROWS = 50, PATIENCE_MS = 600000 };

static const char *path;
static sqlite3 *shared;
static _Atomic int changes;

static void shout(sqlite3_context *context, int n, sqlite3_value **values) {
  char *text = sqlite3_mprintf("%s", sqlite3_value_text(values[0]));
  for (char *each = text; *each; each++)
    *each = (char)toupper(*each);
  sqlite3_result_text(context, text, -1, sqlite3_free);
}

static long *letters(sqlite3_context *context) {
  return sqlite3_aggregate_context(context, sizeof(long));
}

static void add(sqlite3_context *context, int n, sqlite3_value **values) {
  *letters(context) += (long)strlen((const char *)sqlite3_value_text(*values));
}

static void subtract(sqlite3_context *context, int n, sqlite3_value **values) {
  *letters(context) -= sqlite3_value_bytes(*values);
}

static void total(sqlite3_context *context) {
  sqlite3_result_int64(context, *letters(context));
}

static int by_length(void *unused, int m, const void *a, int n, const void *b) {
  return m == n ? memcmp(a, b, n) : m - n;
}

static void count_change(void *unused, int kind, const char *database,
                         const char *table, sqlite3_int64 row) {
  changes += strcmp(table, "line") == 0;
}

static sqlite3 *open_database(void) {
  sqlite3 *db;
  OK(sqlite3_open(path, &db));
  OK(sqlite3_busy_timeout(db, PATIENCE_MS));
  OK(sqlite3_create_function(db, "shout", 1, SQLITE_UTF8, NULL, shout, NULL,
                             NULL));
  OK(sqlite3_create_window_function(db, "letters", 1, SQLITE_UTF8, NULL, add,
                                    total, total, subtract, NULL));
  OK(sqlite3_create_collation(db, "by_length", SQLITE_UTF8, NULL, by_length));
  sqlite3_update_hook(db, count_change, NULL);
  run(db, "PRAGMA synchronous = OFF");
  return db;
}

static void *work(void *number) {
  sqlite3 *db = open_database();
  sqlite3_stmt *insert = prepare(db, "INSERT INTO line VALUES (shout(?))");
  for (int row = 0; row < ROWS; row++) {
    char text[32];
    snprintf(text, sizeof text, "worker%ld row%d", (long)number, row);
    OK(sqlite3_bind_text(insert, 1, text, -1, SQLITE_TRANSIENT));
    assert(sqlite3_step(insert) == SQLITE_DONE);
    OK(sqlite3_reset(insert));

    sqlite3_stmt *query = prepare(
        shared, "SELECT lower(shout(?1)), letters(?1) FROM sqlite_schema");
    OK(sqlite3_bind_text(query, 1, text, -1, SQLITE_STATIC));
    assert(sqlite3_step(query) == SQLITE_ROW);
    assert(strcmp((const char *)sqlite3_column_text(query, 0), text) == 0);
    assert(sqlite3_column_int(query, 1) == 2 * (int)strlen(text));
    OK(sqlite3_finalize(query));
  }
  OK(sqlite3_finalize(insert));
  OK(sqlite3_close(db));
  return NULL;
}

int main(int argc, char **argv) {
  path = argv[1];
  shared = open_database();
  run(shared, "PRAGMA journal_mode = WAL; CREATE TABLE line(text);"
              "CREATE INDEX sorted ON line(text COLLATE by_length)");

  pthread_t threads[THREADS];
  for (long i = 0; i < THREADS; i++)
    assert(pthread_create(&threads[i], NULL, work, (void *)i) == 0);
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);

  char *summary = sqlite3_mprintf(
      "SELECT count(*) rows, letters(text) letters, %d changes FROM line",
      changes);
  run(shared, summary);
  sqlite3_free(summary);
  run(shared, "SELECT text, letters(text) OVER (ORDER BY text COLLATE by_length"
              "  DESC ROWS 1 PRECEDING) recent FROM line LIMIT 3;"
              "PRAGMA integrity_check");
  OK(sqlite3_close(shared));
}
