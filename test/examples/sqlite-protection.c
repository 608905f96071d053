// The host cannot read SQLite's page cache, or use a handle that is not one.
//
// RUN: %{sqlite-host}
// DEFINE: %{check} = FileCheck %s --implicit-check-not=swordfish
//
// RUN: %run %t.plain read | FileCheck %s --check-prefix=LEAKED
// RUN: not %run %t read 2>&1 | %{check} --check-prefix=READ
// RUN: %run %t.plain bind | FileCheck %s --check-prefix=LEAKED
// RUN: not %run %t bind 2>&1 | %{check} --check-prefix=POINTER
// LEAKED: found swordfish
// READ: ERROR: Hive: access-violation
// READ: by the host of memory that belongs to domain sqlite
// POINTER: ERROR: Hive: bad-pointer
//
// RUN: %run %t.plain forged
// RUN: not %run %t forged 2>&1 | %{check} --check-prefix=HANDLE
// RUN: %run %t.plain finalised
// RUN: not %run %t finalised 2>&1 | %{check} --check-prefix=HANDLE
// RUN: %run %t.plain confused
// RUN: not %run %t confused 2>&1 | %{check} --check-prefix=HANDLE
// RUN: not %run %t closed 2>&1 | %{check} --check-prefix=HANDLE
// HANDLE: ERROR: Hive: bad-handle

#include "Inputs/sqlite/host.h"

#include <hive.h>
#include <stdint.h>

enum { PAGE_SIZE = 4096, FIRST_TABLE = 2 };

// An accomplice in the domain says where the page is, which a stray read would
// have to hit by chance. The pages still come from SQLite's own cache.
PRI_VAR(sqlite) static sqlite3_pcache_methods2 cache;
PRI_VAR(sqlite) static uintptr_t table_page;

PRI_FUN(sqlite)
static sqlite3_pcache_page *fetch(sqlite3_pcache *from, unsigned number,
                                  int create) {
  sqlite3_pcache_page *page = cache.xFetch(from, number, create);
  if (page && number == FIRST_TABLE)
    table_page = (uintptr_t)page->pBuf;
  return page;
}

PRI_ENTRY(sqlite) void watch_cache(void) {
  OK(sqlite3_config(SQLITE_CONFIG_GETPCACHE2, &cache));
  sqlite3_pcache_methods2 watched = cache;
  watched.xFetch = fetch;
  OK(sqlite3_config(SQLITE_CONFIG_PCACHE2, &watched));
}

PRI_ENTRY(sqlite) uintptr_t page_address(void) { return table_page; }

// A page fills from its end.
static void show_row(const char *page) {
  char row[sizeof "swordfish"] = "";
  memcpy(row, page + PAGE_SIZE - (sizeof row - 1), sizeof row - 1);
  printf("found %s\n", row);
}

int main(int argc, char **argv) {
  watch_cache();
  sqlite3 *db;
  OK(sqlite3_open("", &db));
  run(db, "CREATE TABLE login(password);"
          "INSERT INTO login VALUES ('sword' || 'fish')");
  const char *page = (const char *)page_address();
  sqlite3_stmt *echo = prepare(db, "SELECT ?");

  if (strcmp(argv[1], "read") == 0) {
    show_row(page);
  } else if (strcmp(argv[1], "bind") == 0) {
    OK(sqlite3_bind_blob(echo, 1, page, PAGE_SIZE, SQLITE_STATIC));
    assert(sqlite3_step(echo) == SQLITE_ROW);
    show_row(sqlite3_column_blob(echo, 0));
  } else if (strcmp(argv[1], "forged") == 0) {
    static long forgery[256];
    sqlite3_column_count((sqlite3_stmt *)forgery);
  } else if (strcmp(argv[1], "finalised") == 0) {
    OK(sqlite3_finalize(echo));
    sqlite3_column_count(echo);
  } else if (strcmp(argv[1], "confused") == 0) {
    sqlite3_column_count((sqlite3_stmt *)db);
  } else {
    assert(sqlite3_close(db) == SQLITE_BUSY);
    OK(sqlite3_finalize(echo));
    OK(sqlite3_close(db));
    sqlite3_changes(db);
  }
}
