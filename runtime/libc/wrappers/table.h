/* The kinds of row in table/, which lists what a domain can call with private
 * pointers. Each row becomes a function, and the compiler checks it against
 * libc's declaration.
 *
 * These call the host's function. They give its name, its parameters, and the
 * arguments that the host gets, in the terms of wrap.h:
 *
 *   FORWARD    copies nothing
 *   STATUS     returns an int, which is -1 on failure
 *   ERROR      returns 0 or an error number
 *   COPY       returns `result`, and has succeeded if the last column holds
 *   FILL       returns NULL, or the buffer in the last column
 *   PROCEDURE  returns nothing
 *   FATAL      does not return
 *
 * These open or close something, and start with a hive_effect that says what:
 *
 *   HELD_STATUS  as STATUS
 *   HELD_OBJECT  returns a pointer
 *
 * These give a system call, as CALL(...), or as WAIT(...) for a cancellation
 * point:
 *
 *   SYSTEM     returns an int
 *   MOVE       returns a number of bytes, at most the last column
 *
 * A function that takes no pointer to the caller's data needs no row, unless
 * the private libc itself calls it.
 */
#ifndef HIVE_TABLE_H
#define HIVE_TABLE_H

#include "runtime/libc/wrappers/wrap.h"

#include <errno.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): these bring their own. */
#define FORWARD(type, name, parameters, arguments)                             \
  HIVE_IMPORT(name);                                                           \
  type(name) parameters { return FROM_HOST(host_##name arguments); }

#define COPY(type, name, parameters, arguments, succeeded)                     \
  HIVE_IMPORT(name);                                                           \
  type(name) parameters {                                                      \
    LOANS;                                                                     \
    type result = host_##name arguments;                                       \
    hive_settle(&loans, succeeded);                                            \
    return FROM_HOST(result);                                                  \
  }

#define STATUS(name, parameters, arguments)                                    \
  HIVE_IMPORT(name);                                                           \
  int(name) parameters {                                                       \
    LOANS;                                                                     \
    int result = host_##name arguments;                                        \
    hive_settle(&loans, result >= 0);                                          \
    return result < 0 ? -1 : result;                                           \
  }

#define ERROR(name, parameters, arguments)                                     \
  COPY(int, name, parameters, arguments, result == 0)

#define FILL(type, name, parameters, arguments, buffer)                        \
  HIVE_IMPORT(name);                                                           \
  type(name) parameters {                                                      \
    LOANS;                                                                     \
    type result = host_##name arguments;                                       \
    hive_settle(&loans, result);                                               \
    return result && (buffer) ? (buffer) : hive_from_host((void *)result, 1);  \
  }

#define PROCEDURE(name, parameters, arguments)                                 \
  HIVE_IMPORT(name);                                                           \
  void(name) parameters {                                                      \
    LOANS;                                                                     \
    host_##name arguments;                                                     \
    hive_settle(&loans, true);                                                 \
  }

#define FATAL(name, parameters, arguments)                                     \
  HIVE_IMPORT(name);                                                           \
  void(name) parameters {                                                      \
    LOANS;                                                                     \
    host_##name arguments;                                                     \
    __builtin_trap();                                                          \
  }

#define HELD(...) __VA_ARGS__
#define HELD_CALL(...) HOLDING(__VA_ARGS__)

#define HELD_STATUS(effect, name, parameters, arguments)                       \
  HIVE_IMPORT(name);                                                           \
  int(name) parameters {                                                       \
    LOANS;                                                                     \
    int result = HELD_CALL(HIVE_##effect, name, HELD arguments);               \
    hive_settle(&loans, result >= 0);                                          \
    return result < 0 ? -1 : result;                                           \
  }

#define HELD_OBJECT(effect, type, name, parameters, arguments)                 \
  HIVE_IMPORT(name);                                                           \
  type(name) parameters {                                                      \
    LOANS;                                                                     \
    type result = HELD_CALL(HIVE_##effect, name, HELD arguments);              \
    hive_settle(&loans, true);                                                 \
    return FROM_HOST(result);                                                  \
  }

/* For COPY: the result is a count, and the copies come back in any case. */
#define AT_MOST(limit) (hive_checked_count(result, limit), true)

#define SYSTEM(name, parameters, call)                                         \
  int(name) parameters { return (int)(call); }

#define MOVE(name, parameters, call, limit)                                    \
  ssize_t(name) parameters { return hive_checked_count(call, limit); }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
