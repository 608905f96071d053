/* getopt_long with a private table. The arguments are the host's. */
#include "runtime/libc/wrappers/wrap.h"

#include <getopt.h>

HIVE_IMPORT(getopt_long);
HIVE_IMPORT(getopt_long_only);

static int next_option(bool only, int count, char *const *arguments,
                       const char *letters, const struct option *options,
                       int *index) {
  size_t known = 0;
  while (options && options[known].name)
    known++;
  /* The host sets a flag of its own in place of each of the caller's. */
  size_t size = (known + 1) * sizeof *options + sizeof(int);
  struct option *copy = hive_scratch_take(size);
  for (size_t i = 0; i < known; i++) {
    copy[i].name = options[i].name;
    copy[i].has_arg = options[i].has_arg;
    copy[i].flag = options[i].flag ? (int *)(copy + known + 1) : NULL;
    copy[i].val = options[i].val;
  }

  int found = -1;
  LOANS;
  int result = only ? host_getopt_long_only(count, arguments, STRING(letters),
                                            copy, IN_OUT(&found))
                    : host_getopt_long(count, arguments, STRING(letters), copy,
                                       IN_OUT(&found));
  hive_settle(&loans, true);
  hive_scratch_release(copy, size);
  if ((size_t)found >= known)
    return result;
  if (index)
    *index = found;
  if (result == 0 && options[found].flag)
    *options[found].flag = options[found].val;
  return result;
}

int getopt_long(int count, char *const *arguments, const char *letters,
                const struct option *options, int *index) {
  return next_option(false, count, arguments, letters, options, index);
}

int getopt_long_only(int count, char *const *arguments, const char *letters,
                     const struct option *options, int *index) {
  return next_option(true, count, arguments, letters, options, index);
}
