/* Puts SQLite in a domain:  hive-cc -include boundary.h -c sqlite3.c
 *
 * What is not mentioned crosses as it is: numbers, the host's own pointers, and
 * those of SQLite's that the host only hands back. */
// clang-format off
#include <hive.h>
#include "sqlite3.h"
const char sqlite3_version[] = SQLITE_VERSION; /* sqlite3.c has it in its own sqlite3.h, which it now skips. */

#pragma hive domain(sqlite)
#pragma hive entry(sqlite3_*)
/* Hosts call these through their copy of a sqlite3_vfs. */
#pragma hive entry(unixCurrentTime, unixCurrentTimeInt64, unixDelete)

HIVE_HOST extern char *sqlite3_temp_directory, *sqlite3_data_directory;

#define TEXT HIVE_IN(HIVE_STRING) const char *
#define PUBLIC(type) HIVE_SHARED(n < 0 ? HIVE_STRING : n) const type *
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
int sqlite3_prepare_v2(sqlite3 *, PUBLIC(char), int n, sqlite3_stmt **, HIVE_OUT(1) const char **);
int sqlite3_bind_text(sqlite3_stmt *, int, PUBLIC(char), int n, void (*)(void *));
int sqlite3_bind_blob(sqlite3_stmt *, int, PUBLIC(void), int n, void (*)(void *));
void sqlite3_result_text(sqlite3_context *, PUBLIC(char), int n, void (*)(void *));
void sqlite3_result_blob(sqlite3_context *, PUBLIC(void), int n, void (*)(void *));

/* Results that the host reads. Asking SQLite for a value's size could convert the value. */
LENDS_TEXT(errmsg) LENDS_TEXT(sql) LENDS_TEXT(db_name) LENDS_TEXT(db_filename) LENDS_TEXT(str_value)
LENDS_TEXT(bind_parameter_name) LENDS_TEXT(column_name) LENDS_TEXT(column_decltype)
HIVE_BORROWED(((Vdbe *)s)->pResultRow[i].n + 1) const unsigned char *sqlite3_column_text(sqlite3_stmt *s, int i);
HIVE_BORROWED(((Vdbe *)s)->pResultRow[i].n) const void *sqlite3_column_blob(sqlite3_stmt *s, int i);
HIVE_BORROWED(v->n + 1) const unsigned char *sqlite3_value_text(sqlite3_value *v);
HIVE_BORROWED(v->n) const void *sqlite3_value_blob(sqlite3_value *v);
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
int sqlite3_exec(sqlite3 *, HIVE_SHARED(HIVE_STRING) const char *,
    int (*)(void *, int n, HIVE_IN_STRINGS(n) char **, HIVE_IN_STRINGS(n) char **), void *, HIVE_OWNED char **);
int sqlite3_create_function(sqlite3 *, TEXT, int, int, void *, sql_function *, sql_function *, sql_final *);
int sqlite3_create_function_v2(sqlite3 *, TEXT, int, int, void *, sql_function *, sql_function *, sql_final *,
    void (*)(void *));
int sqlite3_create_window_function(sqlite3 *, TEXT, int, int, void *, sql_function *, sql_final *, sql_final *,
    sql_function *, void (*)(void *));
int sqlite3_create_collation(sqlite3 *, TEXT, int, void *, sql_collation *);
int sqlite3_create_collation_v2(sqlite3 *, TEXT, int, void *, sql_collation *, void (*)(void *));
int sqlite3_collation_needed(sqlite3 *, void *, void (*)(void *, sqlite3 *, int, TEXT));
int sqlite3_set_authorizer(sqlite3 *, int (*)(void *, int, TEXT, TEXT, TEXT, TEXT), void *);
void *sqlite3_update_hook(sqlite3 *, void (*)(void *, int, TEXT, TEXT, sqlite3_int64), void *);
void *sqlite3_wal_hook(sqlite3 *, int (*)(void *, sqlite3 *, TEXT, int), void *);
void *sqlite3_trace(sqlite3 *, void (*)(void *, TEXT), void *);

/* An aggregate's state is the host's. SQLite keeps only a pointer to it. */
HIVE_WRAPS(sqlite3_aggregate_context) static void *aggregate_context(sqlite3_context *context, int size) {
  void **state = sqlite3_aggregate_context(context, size > 0 ? sizeof *state : 0);
  if (state && !*state) *state = hive_shared_for(state, size);
  return state ? *state : 0;
}

/* A tracer's subject has no type, but is a handle while the tracer runs. */
struct tracer { int (*call)(unsigned, void *, void *, void *); void *context; };
HIVE_HOST static int host_trace(struct tracer *t, unsigned event, sqlite3_stmt *subject,
    HIVE_IN(event == SQLITE_TRACE_STMT ? HIVE_STRING : sizeof(sqlite3_int64)) void *detail) {
  return t->call(event, t->context, subject, detail);
}
static int trace(unsigned event, void *t, void *subject, void *detail) { return host_trace(t, event, subject, detail); }
HIVE_WRAPS(sqlite3_trace_v2)
static int trace_v2(sqlite3 *db, unsigned events, int (*call)(unsigned, void *, void *, void *), void *context) {
  sqlite3_mutex_enter(sqlite3_db_mutex(db));
  struct tracer *t = hive_shared_for((char *)db + 1, sizeof *t); /* Statements can outlive the handle. */
  *t = (struct tracer){call, context};
  sqlite3_mutex_leave(sqlite3_db_mutex(db));
  return sqlite3_trace_v2(db, events, call ? trace : 0, t);
}

/* Three file controls return pointers. The host asks for its own copies. */
HIVE_HOST static void *host_copy(int op, TEXT name) {
  return op == SQLITE_FCNTL_VFS_POINTER ? (void *)sqlite3_vfs_find(name) : sqlite3_mprintf("%s", name);
}
HIVE_WRAPS(sqlite3_file_control) static int file_control(sqlite3 *db, const char *name, int op, void *out) {
  if (op != SQLITE_FCNTL_VFS_POINTER && op != SQLITE_FCNTL_VFSNAME && op != SQLITE_FCNTL_TEMPFILENAME)
    return sqlite3_file_control(db, name, op, out);
  void *found = 0;
  int status = sqlite3_file_control(db, name, op, &found);
  if (found) *(void **)out = host_copy(op, op == SQLITE_FCNTL_VFS_POINTER ? ((sqlite3_vfs *)found)->zName : found);
  if (op != SQLITE_FCNTL_VFS_POINTER) sqlite3_free(found);
  return status;
}

/* Virtual tables. SQLite gets a module whose methods call the host's, with copies. */
struct module { sqlite3_module adapted, host; void *context; void (*destroy)(void *); };
#define HOST(table) ((struct module *)(table)->pModule)->host
#define METHOD(name, call, parameters, ...) \
  HIVE_HOST static int host_##name parameters { return call; } \
  static int adapted_##name parameters { return host_##name(__VA_ARGS__); }
#define CONSTRUCTOR(name) METHOD(name, ((struct module *)m)->host.name(db, ((struct module *)m)->context, n, v, t, e), \
    (sqlite3 *db, void *m, int n, HIVE_IN_STRINGS(n) const char *const *v, HIVE_OUT(1) sqlite3_vtab **t, \
     HIVE_OUT(1) char **e), db, m, n, v, t, e)
CONSTRUCTOR(xCreate) CONSTRUCTOR(xConnect)
METHOD(xOpen, HOST(t).xOpen(t, c), (sqlite3_vtab *t, HIVE_OUT(1) sqlite3_vtab_cursor **c), t, c)
METHOD(xFilter, HOST(c->pVtab).xFilter(c, i, s, n, v),
    (sqlite3_vtab_cursor *c, int i, TEXT s, int n, HIVE_IN(n) sqlite3_value **v), c, i, s, n, v)
METHOD(xRowid, HOST(c->pVtab).xRowid(c, id), (sqlite3_vtab_cursor *c, HIVE_OUT(1) sqlite3_int64 *id), c, id)
METHOD(xUpdate, HOST(t).xUpdate(t, n, v, id),
    (sqlite3_vtab *t, int n, HIVE_IN(n) sqlite3_value **v, HIVE_INOUT(1) sqlite3_int64 *id), t, n, v, id)
METHOD(xRename, HOST(t).xRename(t, name), (sqlite3_vtab *t, TEXT name), t, name)

HIVE_HOST static int host_xBestIndex(sqlite3_vtab *t, HIVE_INOUT(1) sqlite3_index_info *p, int n, int m,
    HIVE_IN(n) struct sqlite3_index_constraint *terms, HIVE_IN(m) struct sqlite3_index_orderby *order,
    HIVE_INOUT(n) struct sqlite3_index_constraint_usage *usage) {
  p->aConstraint = terms, p->aOrderBy = order, p->aConstraintUsage = usage;
  return HOST(t).xBestIndex(t, p);
}
static _Thread_local sqlite3_index_info *planning; /* The original of the host's copy. */
static int adapted_xBestIndex(sqlite3_vtab *t, sqlite3_index_info *p) {
  sqlite3_index_info *outer = planning, inputs = *(planning = p);
  int status = host_xBestIndex(t, p, p->nConstraint, p->nOrderBy, p->aConstraint, p->aOrderBy, p->aConstraintUsage);
  __builtin_memcpy(p, &inputs, __builtin_offsetof(sqlite3_index_info, idxNum));
  planning = outer;
  return status;
}
#define ASKS_PLANNER(type, name, parameters, ...) \
  HIVE_WRAPS(sqlite3_##name) static type name parameters { return sqlite3_##name(__VA_ARGS__); }
ASKS_PLANNER(const char *, vtab_collation, (sqlite3_index_info *p, int i), planning, i) LENDS_TEXT(vtab_collation)
ASKS_PLANNER(int, vtab_distinct, (sqlite3_index_info *p), planning)
ASKS_PLANNER(int, vtab_in, (sqlite3_index_info *p, int i, int all), planning, i, all)
ASKS_PLANNER(int, vtab_rhs_value, (sqlite3_index_info *p, int i, sqlite3_value **v), planning, i, v)

static void drop_module(void *m) {
  struct module was = *(struct module *)m;
  __builtin_free(m);
  if (was.destroy) was.destroy(was.context);
}
HIVE_WRAPS(sqlite3_create_module_v2)
static int create_module_v2(sqlite3 *db, const char *name, const sqlite3_module *host, void *context,
    void (*destroy)(void *)) {
  struct module *m = host ? hive_shared_alloc(sizeof *m) : 0;
  if (!m) return host ? SQLITE_NOMEM : sqlite3_create_module_v2(db, name, 0, context, destroy);
  *m = (struct module){*host, *host, context, destroy};
#define ADAPT(name) if (host->name) m->adapted.name = adapted_##name;
  ADAPT(xCreate) ADAPT(xConnect) ADAPT(xBestIndex) ADAPT(xOpen) ADAPT(xFilter) ADAPT(xRowid) ADAPT(xUpdate) ADAPT(xRename)
  if (host->xCreate == host->xConnect) m->adapted.xCreate = m->adapted.xConnect; /* It is eponymous. */
  return sqlite3_create_module_v2(db, name, &m->adapted, m, drop_module);
}
HIVE_WRAPS(sqlite3_create_module)
static int create_module(sqlite3 *db, const char *name, const sqlite3_module *host, void *context) {
  return create_module_v2(db, name, host, context, 0);
}
