// A virtual table of the host's that can be created, written and renamed, and
// that asks the planner about its query; and the blob and legacy interfaces.
//
// RUN: %{sqlite-host}
// RUN: %run %t.plain > %t.expected
// RUN: %run %t > %t.out
// RUN: diff %t.expected %t.out && FileCheck %s < %t.out
//
// CHECK: create cell main box size=1
// CHECK-NEXT: rename crate
// CHECK-NEXT: plan NOCASE, value 7, distinct 1, in 0
// CHECK-NEXT: filter above 7
// CHECK-NEXT: rowid=42 value=7
// CHECK-NEXT: blob bcd
// CHECK-NEXT: trace SELECT 1 one
// CHECK-NEXT: one=1
// CHECK-NEXT: destroy context

#include "Inputs/sqlite/host.h"

static int value;
static int finished;

static int create(sqlite3 *db, void *context, int n, const char *const *words,
                  sqlite3_vtab **table, char **error) {
  printf("create %s %s %s %s\n", words[0], words[1], words[2], words[3]);
  *table = calloc(1, sizeof **table);
  return sqlite3_declare_vtab(db, "CREATE TABLE x(value COLLATE nocase)");
}

static int connect(sqlite3 *db, void *context, int n, const char *const *words,
                   sqlite3_vtab **table, char **error) {
  *table = calloc(1, sizeof **table);
  return sqlite3_declare_vtab(db, "CREATE TABLE x(value COLLATE nocase)");
}

static int drop(sqlite3_vtab *table) {
  free(table);
  return SQLITE_OK;
}

static int plan(sqlite3_vtab *table, sqlite3_index_info *info) {
  sqlite3_value *wanted;
  assert(info->nConstraint == 1 && info->aConstraint[0].usable);
  OK(sqlite3_vtab_rhs_value(info, 0, &wanted));
  printf("plan %s, value %d, distinct %d, in %d\n",
         sqlite3_vtab_collation(info, 0), sqlite3_value_int(wanted),
         sqlite3_vtab_distinct(info), sqlite3_vtab_in(info, 0, -1));
  info->aConstraintUsage[0].argvIndex = 1;
  info->idxStr = sqlite3_mprintf("above");
  info->needToFreeIdxStr = 1;
  return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor) {
  *cursor = calloc(1, sizeof **cursor);
  return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
  free(cursor);
  return SQLITE_OK;
}

static int filter(sqlite3_vtab_cursor *cursor, int number, const char *name,
                  int n, sqlite3_value **values) {
  printf("filter %s %s\n", name, sqlite3_value_text(*values));
  finished = 0;
  return SQLITE_OK;
}

static int next(sqlite3_vtab_cursor *cursor) {
  finished = 1;
  return SQLITE_OK;
}

static int at_end(sqlite3_vtab_cursor *cursor) { return finished; }

static int column(sqlite3_vtab_cursor *cursor, sqlite3_context *out, int i) {
  sqlite3_result_int(out, value);
  return SQLITE_OK;
}

static int row_id(sqlite3_vtab_cursor *cursor, sqlite3_int64 *id) {
  *id = 42;
  return SQLITE_OK;
}

static int update(sqlite3_vtab *table, int n, sqlite3_value **values,
                  sqlite3_int64 *id) {
  value = sqlite3_value_int(values[2]);
  return row_id(NULL, id);
}

static int rename_table(sqlite3_vtab *table, const char *name) {
  printf("rename %s\n", name);
  return SQLITE_OK;
}

static void destroy(void *context) { printf("destroy %s\n", (char *)context); }

static void trace(void *unused, const char *sql) { printf("trace %s\n", sql); }

int main(void) {
  static const sqlite3_module cell = {
      .xCreate = create,
      .xConnect = connect,
      .xBestIndex = plan,
      .xDisconnect = drop,
      .xDestroy = drop,
      .xOpen = open_cursor,
      .xClose = close_cursor,
      .xFilter = filter,
      .xNext = next,
      .xEof = at_end,
      .xColumn = column,
      .xRowid = row_id,
      .xUpdate = update,
      .xRename = rename_table,
  };
  sqlite3 *db;
  OK(sqlite3_open(":memory:", &db));
  OK(sqlite3_create_module_v2(db, "cell", &cell, "context", destroy));
  run(db, "CREATE VIRTUAL TABLE box USING cell(size=1);"
          "INSERT INTO box VALUES (7)");
  assert(sqlite3_last_insert_rowid(db) == 42);
  run(db, "ALTER TABLE box RENAME TO crate;"
          "SELECT rowid, value FROM crate"
          "  WHERE value >= 7 GROUP BY value;"
          "CREATE TABLE file AS SELECT 'abcde' data");

  sqlite3_blob *blob;
  char part[4] = "";
  OK(sqlite3_blob_open(db, "main", "file", "data", 1, 0, &blob));
  OK(sqlite3_blob_read(blob, part, 3, 1));
  OK(sqlite3_blob_close(blob));
  printf("blob %s\n", part);

  sqlite3_trace(db, trace, NULL);
  run(db, "SELECT 1 one");
  OK(sqlite3_close(db));
}
