/* Turns each row of table.def into a function. */
#include "runtime/libc/wrappers/wrap.h"

#include <assert.h>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <netdb.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/time.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

/* musl's strftime asks the host for this. */
const char *__tm_to_tzname(const struct tm *time);

/* NOLINTBEGIN(bugprone-macro-parentheses): these bring their own. */
#define FORWARD(type, name, parameters, arguments)                             \
  HIVE_IMPORT(name);                                                           \
  type(name) parameters { return host_##name arguments; }

#define MOVE(name, parameters, arguments, limit)                               \
  HIVE_IMPORT(name);                                                           \
  ssize_t name parameters {                                                    \
    LOANS;                                                                     \
    ssize_t result = host_##name arguments;                                    \
    hive_settle(&loans, result >= 0);                                          \
    return hive_checked_count(result, limit);                                  \
  }

#define COPY(type, name, parameters, arguments, succeeded)                     \
  HIVE_IMPORT(name);                                                           \
  type name parameters {                                                       \
    LOANS;                                                                     \
    type result = host_##name arguments;                                       \
    hive_settle(&loans, succeeded);                                            \
    return result;                                                             \
  }

#define STATUS(name, parameters, arguments)                                    \
  COPY(int, name, parameters, arguments, result >= 0)

#define FILL(type, name, parameters, arguments, buffer)                        \
  HIVE_IMPORT(name);                                                           \
  type name parameters {                                                       \
    LOANS;                                                                     \
    type result = host_##name arguments;                                       \
    hive_settle(&loans, result);                                               \
    return result && (buffer) ? (buffer) : hive_from_host(result, 1);          \
  }

#define PROCEDURE(name, parameters, arguments)                                 \
  HIVE_IMPORT(name);                                                           \
  void name parameters {                                                       \
    LOANS;                                                                     \
    host_##name arguments;                                                     \
    hive_settle(&loans, true);                                                 \
  }

#define FATAL(name, parameters, arguments)                                     \
  HIVE_IMPORT(name);                                                           \
  void name parameters {                                                       \
    LOANS;                                                                     \
    host_##name arguments;                                                     \
    __builtin_trap();                                                          \
  }

/* NOLINTEND(bugprone-macro-parentheses) */

#include "runtime/libc/wrappers/table.def"
