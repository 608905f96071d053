/* glibc's texts for errors, which differ from musl's. */
#include "runtime/libc/wrappers/table.h"

#include <regex.h>

int __xpg_strerror_r(int error, char *text, size_t size);

/* clang-format off */
FILL(char *, strerror, (int error), (error), (char *)NULL)
FILL(const char *, strerrorname_np, (int error), (error), (char *)NULL)
COPY(int, __xpg_strerror_r, (int error, char *p, size_t n), (error, STRING_OUT(p, n), n), true)
COPY(size_t, regerror, (int error, const regex_t *regex, char *p, size_t n), (error, NULL, STRING_OUT(p, n), n), true)
/* clang-format on */

/* GNU's version uses the buffer only for a number that it does not know. */
HIVE_IMPORT(strerror_r);
char *strerror_r(int error, char *text, size_t size) {
  LOANS;
  char *lent = STRING_OUT(text, size);
  char *result = host_strerror_r(error, lent, size);
  hive_settle(&loans, result == lent);
  return result == lent ? text : hive_from_host(result, 1);
}
