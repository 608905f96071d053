#ifndef HOST_H
#define HOST_H

#undef NDEBUG
#include <assert.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OK(call) assert((call) == SQLITE_OK)

static inline int print_row(void *unused, int n, char **values, char **names) {
  for (int i = 0; i < n; i++)
    printf("%s=%s%c", names[i], values[i] ? values[i] : "NULL",
           i + 1 < n ? ' ' : '\n');
  return 0;
}

static inline void run(sqlite3 *db, const char *sql) {
  char *error;
  if (sqlite3_exec(db, sql, print_row, NULL, &error) != SQLITE_OK) {
    fprintf(stderr, "%s: %s\n", sql, error);
    exit(EXIT_FAILURE);
  }
}

static inline sqlite3_stmt *prepare(sqlite3 *db, const char *sql) {
  sqlite3_stmt *statement;
  OK(sqlite3_prepare_v2(db, sql, -1, &statement, NULL));
  return statement;
}

#endif
