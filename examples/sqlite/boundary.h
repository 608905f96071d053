/* Puts SQLite in a domain:  hive-cc -include boundary.h -c sqlite3.c
 *
 * What is not mentioned crosses as it is: numbers, the host's own pointers, and
 * those of SQLite's that the host only hands back. */
#include <hive.h>

#include "sqlite3.h"

#pragma hive domain(sqlite)
#pragma hive entry(sqlite3_*)
/* Hosts call these through their copy of a sqlite3_vfs. */
#pragma hive entry(unixCurrentTime, unixCurrentTimeInt64, unixDelete)

HIVE_HOST extern char *sqlite3_temp_directory, *sqlite3_data_directory;

// clang-format off
#define TEXT HIVE_IN(HIVE_STRING) const char *
#define SHARED_TEXT HIVE_SHARED(HIVE_STRING) const char *
#define SIZED_TEXT HIVE_SHARED(n < 0 ? HIVE_STRING : n) const char *
#define LENDS_TEXT(name) HIVE_BORROWED(HIVE_STRING) __typeof__(sqlite3_##name) sqlite3_##name;
#define GIVES(name) HIVE_OWNED __typeof__(sqlite3_##name) sqlite3_##name;

/* Handles. */
struct HIVE_HANDLE sqlite3;
struct HIVE_HANDLE sqlite3_stmt;
struct HIVE_HANDLE sqlite3_blob;
struct HIVE_HANDLE sqlite3_backup;
int sqlite3_close(HIVE_CLOSES_IF(result == SQLITE_OK) sqlite3 *);
int sqlite3_close_v2(HIVE_CLOSES sqlite3 *);
int sqlite3_finalize(HIVE_CLOSES sqlite3_stmt *);
int sqlite3_blob_close(HIVE_CLOSES sqlite3_blob *);
int sqlite3_backup_finish(HIVE_CLOSES sqlite3_backup *);

/* Text and data that SQLite would repeat to the host must be the host's own. */
int sqlite3_prepare_v2(sqlite3 *, SIZED_TEXT, int n, sqlite3_stmt **, HIVE_OUT(1) const char **);
int sqlite3_bind_text(sqlite3_stmt *, int, SIZED_TEXT, int n, void (*)(void *));
int sqlite3_bind_blob(sqlite3_stmt *, int, HIVE_SHARED(n) const void *, int n, void (*)(void *));
void sqlite3_result_text(sqlite3_context *, SIZED_TEXT, int n, void (*)(void *));
void sqlite3_result_blob(sqlite3_context *, HIVE_SHARED(n) const void *, int n, void (*)(void *));

/* Results that the host reads. */
LENDS_TEXT(errmsg) LENDS_TEXT(sql) LENDS_TEXT(db_name) LENDS_TEXT(db_filename)
LENDS_TEXT(bind_parameter_name) LENDS_TEXT(column_name) LENDS_TEXT(column_decltype)
LENDS_TEXT(str_value)
HIVE_BORROWED(sqlite3_column_bytes(s, i) + 1) const unsigned char *sqlite3_column_text(sqlite3_stmt *s, int i);
HIVE_BORROWED(sqlite3_column_bytes(s, i)) const void *sqlite3_column_blob(sqlite3_stmt *s, int i);
HIVE_BORROWED(sqlite3_value_bytes(v) + 1) const unsigned char *sqlite3_value_text(sqlite3_value *v);
HIVE_BORROWED(sqlite3_value_bytes(v)) const void *sqlite3_value_blob(sqlite3_value *v);
HIVE_BORROWED(1) sqlite3_vfs *sqlite3_vfs_find(TEXT);
int sqlite3_table_column_metadata(sqlite3 *, TEXT, TEXT, TEXT, HIVE_BORROWED(HIVE_STRING) const char **,
    HIVE_BORROWED(HIVE_STRING) const char **, HIVE_OUT(1) int *, HIVE_OUT(1) int *, HIVE_OUT(1) int *);

/* Results that the host writes and frees, or hands back for SQLite to free. */
GIVES(malloc) GIVES(malloc64) GIVES(realloc) GIVES(realloc64) GIVES(mprintf) GIVES(vmprintf)
GIVES(expanded_sql) GIVES(str_finish)

/* Callbacks. */
typedef void sql_function(sqlite3_context *, int n, HIVE_IN(n) sqlite3_value **);
typedef void sql_final(sqlite3_context *);
typedef int sql_collation(void *, int m, HIVE_IN(m) const void *, int n, HIVE_IN(n) const void *);
int sqlite3_exec(sqlite3 *, SHARED_TEXT,
    int (*)(void *, int n, HIVE_IN_STRINGS(n) char **, HIVE_IN_STRINGS(n) char **), void *, HIVE_OWNED char **);
int sqlite3_create_function(sqlite3 *, TEXT, int, int, void *, sql_function *, sql_function *, sql_final *);
int sqlite3_create_function_v2(sqlite3 *, TEXT, int, int, void *, sql_function *, sql_function *, sql_final *,
    void (*)(void *));
int sqlite3_create_window_function(sqlite3 *, TEXT, int, int, void *, sql_function *, sql_final *, sql_final *,
    sql_function *, void (*)(void *));
int sqlite3_create_collation(sqlite3 *, TEXT, int, void *, sql_collation *);
int sqlite3_create_collation_v2(sqlite3 *, TEXT, int, void *, sql_collation *, void (*)(void *));
int sqlite3_set_authorizer(sqlite3 *, int (*)(void *, int, TEXT, TEXT, TEXT, TEXT), void *);
void *sqlite3_update_hook(sqlite3 *, void (*)(void *, int, TEXT, TEXT, sqlite3_int64), void *);
int sqlite3_trace_v2(sqlite3 *, unsigned, int (*)(unsigned event, void *, void *,
    HIVE_IN(event == SQLITE_TRACE_STMT ? HIVE_STRING : event == SQLITE_TRACE_PROFILE ? 8 : 0) void *), void *);
// clang-format on

/* An aggregate's state is the host's. SQLite keeps only a pointer to it. */
HIVE_WRAPS(sqlite3_aggregate_context)
static void *public_aggregate_context(sqlite3_context *context, int size) {
  void **state = sqlite3_aggregate_context(context, size > 0 ? 8 : 0);
  if (state && !*state)
    *state = hive_shared_for(state, size);
  return state ? *state : 0;
}

#undef TEXT
