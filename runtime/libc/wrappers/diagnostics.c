/* <err.h>, syslog and glibc's error. The host adds to text that is ready. */
#include "runtime/libc/wrappers/formatted.h"
#include "runtime/libc/wrappers/wrap.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <syslog.h>

HIVE_IMPORT(exit);
HIVE_IMPORT(openlog);
HIVE_IMPORT(strdup);
HIVE_IMPORT(syslog);
HIVE_IMPORT(warn);
HIVE_IMPORT(warnx);

/* Makes `call`, in which MESSAGE is two arguments: a format and its string. */
#define REPORT(call)                                                           \
  do {                                                                         \
    int saved = errno;                                                         \
    struct text text;                                                          \
    bool failed = hive_format_text(&text, format ?: "", arguments) < 0;        \
    LOANS;                                                                     \
    const char *lent = failed ? "" : STRING(text.bytes);                       \
    hive_release_text(&text);                                                  \
    errno = saved;                                                             \
    call;                                                                      \
    hive_settle(&loans, true);                                                 \
  } while (0)
#define MESSAGE format ? "%s" : NULL, lent

#define WITH_LIST(statement)                                                   \
  va_list arguments;                                                           \
  va_start(arguments, format);                                                 \
  statement;                                                                   \
  va_end(arguments)

void vwarn(const char *format, va_list arguments) {
  REPORT(host_warn(MESSAGE));
}

void vwarnx(const char *format, va_list arguments) {
  REPORT(host_warnx(MESSAGE));
}

void verr(int status, const char *format, va_list arguments) {
  vwarn(format, arguments);
  host_exit(status);
  __builtin_trap();
}

void verrx(int status, const char *format, va_list arguments) {
  vwarnx(format, arguments);
  host_exit(status);
  __builtin_trap();
}

void warn(const char *format, ...) { WITH_LIST(vwarn(format, arguments)); }

void warnx(const char *format, ...) { WITH_LIST(vwarnx(format, arguments)); }

void err(int status, const char *format, ...) {
  WITH_LIST(verr(status, format, arguments));
}

void errx(int status, const char *format, ...) {
  WITH_LIST(verrx(status, format, arguments));
}

/* glibc keeps the pointer, so a copy must last. */
void openlog(const char *name, int options, int facility) {
  LOANS;
  host_openlog(hive_is_private(name) ? host_strdup(STRING(name)) : name,
               options, facility);
  hive_settle(&loans, true);
}

void vsyslog(int priority, const char *format, va_list arguments) {
  REPORT(host_syslog(priority, MESSAGE));
}

void syslog(int priority, const char *format, ...) {
  WITH_LIST(vsyslog(priority, format, arguments));
}

#ifdef __GLIBC__
#include <error.h>

HIVE_IMPORT(error);
HIVE_IMPORT(error_at_line);

void error(int status, int number, const char *format, ...) {
  WITH_LIST(REPORT(host_error(status, number, MESSAGE)));
}

void error_at_line(int status, int number, const char *file, unsigned line,
                   const char *format, ...) {
  WITH_LIST(
      REPORT(host_error_at_line(status, number, STRING(file), line, MESSAGE)));
}
#endif
