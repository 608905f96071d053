/* What crosses a boundary behind a pointer. <hive.h> includes this file.
 *
 * These annotations go on a declaration that the function's definition sees, or
 * for a HIVE_HOST function its callers. `count` is an expression over the
 * parameters. It counts elements, or bytes for a void pointer. */
#ifndef HIVE_BOUNDARY_H
#define HIVE_BOUNDARY_H

#include <hive/wrappers.h>

/* A count: up to and including the first element that is zero. */
#define HIVE_STRING __HIVE_STRING

/* On a parameter: the callee gets a copy to read, to fill, or both. */
#define HIVE_IN(count) HIVE_BOUNDARY_("in", count)
#define HIVE_OUT(count) HIVE_BOUNDARY_("out", count)
#define HIVE_INOUT(count) HIVE_BOUNDARY_("inout", count)
/* The same as HIVE_IN, for an array of strings and for each string. */
#define HIVE_IN_STRINGS(count) HIVE_BOUNDARY_("in_strings", count)
/* On a parameter or a result: not copied, and so it must be public. */
#define HIVE_SHARED(count) HIVE_BOUNDARY_("shared", count)

/* On an entry, for its result, or on a parameter that it stores a pointer in.
 * The caller gets a copy that it does not free; or the whole heap block. */
#define HIVE_BORROWED(count) HIVE_BOUNDARY_("borrowed", count)
#define HIVE_OWNED HIVE_BOUNDARY_("owned", 0)

/* After `struct` or `union`: entries accept only those pointers to this type
 * that their domain has given out, and that none has closed. */
#define HIVE_HANDLE HIVE_BOUNDARY_("handle", 0)
#define HIVE_CLOSES HIVE_CLOSES_IF(1)
#define HIVE_CLOSES_IF(condition) HIVE_BOUNDARY_("closes", condition)

/* On a static function: outsiders who call `entry` reach it instead. */
#define HIVE_WRAPS(entry) __attribute__((unused)) HIVE_BOUNDARY_("wraps", entry)

/* On a PRI_FUN that the compiler cannot guard, such as assembly. It is trusted
 * to touch only the buffers that HIVE_IN, HIVE_OUT and HIVE_INOUT describe,
 * which its callers check and do not copy. */
#define HIVE_TRUSTED_LEAF HIVE_BOUNDARY_("leaf", 0)

/* On an entry: after a fault inside, its domain is reset and it returns the
 * value, which an entry without a result may leave out. */
#define HIVE_ON_FAULT(...) HIVE_BOUNDARY_("on_fault", __VA_ARGS__)

/* Beside HIVE_INOUT(1) or HIVE_OUT(1) on a sandbox's entry: only the members
 * that are named go back. One that has changed must be from `low` to `high`
 * inclusive, where the parameters are as they were before the call. */
#define HIVE_FIELD(name) HIVE_BOUNDARY_("field", name)
#define HIVE_FIELD_WITHIN(name, low, high)                                     \
  HIVE_BOUNDARY_("field_within", name; low; high)
#define HIVE_FIELD_WITHIN_OR_NULL(name, low, high)                             \
  HIVE_BOUNDARY_("field_within_or_null", name; low; high)

/* On a sandbox's entry: no output is committed unless this holds of `result`
 * and of the new values. */
#define HIVE_ENSURES(condition) HIVE_BOUNDARY_("ensures", condition)

#define HIVE_BOUNDARY_(kind, ...)                                              \
  __attribute__((hive_boundary(kind, #__VA_ARGS__)))

#ifdef __cplusplus
extern "C" {
#endif

/* Zeroed memory that both sides can write, and that either frees with free. */
void *hive_shared_alloc(size_t size);

/* The same, to stand in for the private `object`. Nobody frees it: it ends when
 * this is called again for that object, or when that handle is closed. */
void *hive_shared_for(const void *object, size_t size);

#ifdef __cplusplus
}
#endif

#endif
