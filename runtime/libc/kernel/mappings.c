/* The host's functions that return an address, or take one of pages. Where the
 * kernel is trusted, each is a plain call out. */
#include "runtime/libc/wrappers/table.h"

#include <grp.h>
#include <netdb.h>
#include <pwd.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <unistd.h>

HIVE_IMPORT(mmap);
HIVE_IMPORT(mremap);
HIVE_IMPORT(munmap);
HIVE_IMPORT(sbrk);
HIVE_IMPORT(shmat);

static bool is_out_of_reach(const void *start, size_t size) {
  return hive_must_copy() && size && hive_overlaps_private(start, size);
}

static void *mapped(void *start, size_t size) {
  if (start != MAP_FAILED && hive_must_copy())
    hive_check_mapping(start, size);
  return start;
}

void *mmap(void *at, size_t size, int access, int flags, int fd, off_t offset) {
  if (is_out_of_reach(at, size))
    return (void *)CALL(SYS_mmap, at, size, access, flags, fd, offset);
  return mapped(HOLDING(HIVE_MAPS, mmap, at, size, access, flags, fd, offset),
                size);
}

void *mremap(void *old, size_t old_size, size_t size, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  void *at = flags & MREMAP_FIXED ? va_arg(arguments, void *) : NULL;
  va_end(arguments);
  if (is_out_of_reach(old, old_size) || (at && is_out_of_reach(at, size)))
    return (void *)hive_kernel_result(-EINVAL);
  return mapped(HOLDING(HIVE_REMAPS, mremap, old, old_size, size, flags, at),
                size);
}

int munmap(void *p, size_t n) {
  return is_out_of_reach(p, n) ? (int)CALL(SYS_munmap, p, n)
                               : HOLDING(HIVE_UNMAPS, munmap, p, n);
}

void *sbrk(intptr_t growth) {
  return mapped(host_sbrk(growth), growth > 0 ? growth : 1);
}

void *shmat(int id, const void *at, int flags) {
  return hive_must_copy() ? (void *)CALL(SYS_shmat, id, at, flags)
                          : host_shmat(id, at, flags);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these bring their own. */
#define PAGES(name, parameters, ...)                                           \
  HIVE_IMPORT(name);                                                           \
  int(name) parameters {                                                       \
    return is_out_of_reach(p, n) ? (int)CALL(SYS_##name, __VA_ARGS__)          \
                                 : host_##name(__VA_ARGS__);                   \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
PAGES(madvise, (void *p, size_t n, int advice), p, n, advice)
PAGES(mprotect, (void *p, size_t n, int access), p, n, access)
PAGES(msync, (void *p, size_t n, int flags), p, n, flags)
PAGES(munlock, (const void *p, size_t n), p, n)

FORWARD(char *, getlogin, (void), ())
FORWARD(char *, get_current_dir_name, (void), ())
FORWARD(char *, ptsname, (int fd), (fd))
FORWARD(char *, ttyname, (int fd), (fd))
FORWARD(const char *, gai_strerror, (int error), (error))
FORWARD(struct group *, getgrgid, (gid_t group), (group))
FORWARD(struct passwd *, getpwuid, (uid_t user), (user))
