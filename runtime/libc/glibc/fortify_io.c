/* The checked forms of functions that fill a buffer from outside. */
#include "runtime/libc/glibc/fortify.h"
#include "runtime/libc/streams.h"
#include "runtime/libc/wrappers/table.h"

#include <limits.h>
#include <mqueue.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wchar.h>

int __open_2(const char *path, int flags);
int __openat_2(int dir, const char *path, int flags);
mqd_t __mq_open_2(const char *name, int flags);

/* clang-format off */
CHECKED(ssize_t, read, (int fd, void *p, size_t n, size_t room), n <= room, (fd, p, n))
CHECKED(ssize_t, pread, (int fd, void *p, size_t n, off_t at, size_t room), n <= room, (fd, p, n, at))
CHECKED(ssize_t, pread64, (int fd, void *p, size_t n, off_t at, size_t room), n <= room, (fd, p, n, at))
CHECKED(ssize_t, recv, (int fd, void *p, size_t n, size_t room, int flags), n <= room, (fd, p, n, flags))
CHECKED(ssize_t, recvfrom, (int fd, void *p, size_t n, size_t room, int flags, struct sockaddr *a, socklen_t *size), n <= room, (fd, p, n, flags, a, size))
CHECKED(int, poll, (struct pollfd *p, nfds_t n, int wait, size_t room), n <= room / sizeof *p, (p, n, wait))
CHECKED(int, ppoll, (struct pollfd *p, nfds_t n, const struct timespec *wait, const sigset_t *mask, size_t room), n <= room / sizeof *p, (p, n, wait, mask))
CHECKED(ssize_t, readlink, (const char *path, char *p, size_t n, size_t room), n <= room, (path, p, n))
CHECKED(ssize_t, readlinkat, (int dir, const char *path, char *p, size_t n, size_t room), n <= room, (dir, path, p, n))
CHECKED(char *, realpath, (const char *path, char *p, size_t room), PATH_MAX <= room, (path, p))
CHECKED(char *, getcwd, (char *p, size_t n, size_t room), n <= room, (p, n))
CHECKED(size_t, confstr, (int name, char *p, size_t n, size_t room), n <= room, (name, p, n))
CHECKED(int, getgroups, (int n, gid_t *p, size_t room), n < 0 || n * sizeof *p <= room, (n, p))
CHECKED(int, gethostname, (char *p, size_t n, size_t room), n <= room, (p, n))
CHECKED(int, getdomainname, (char *p, size_t n, size_t room), n <= room, (p, n))
CHECKED(int, getlogin_r, (char *p, size_t n, size_t room), n <= room, (p, n))
CHECKED(int, ttyname_r, (int fd, char *p, size_t n, size_t room), n <= room, (fd, p, n))
CHECKED(int, ptsname_r, (int fd, char *p, size_t n, size_t room), n <= room, (fd, p, n))
CHECKED(size_t, fread, (void *p, size_t room, size_t size, size_t n, FILE *f), !size || n <= room / size, (p, size, n, f))
HIVE_ALIAS(__fread_unlocked_chk, __fread_chk);
CHECKED(wchar_t *, fgetws, (wchar_t *p, size_t room, int n, FILE *f), n <= 0 || (size_t)n <= room, (p, n, f))
HIVE_ALIAS(__fgetws_unlocked_chk, __fgetws_chk);

/* These refuse flags that need a mode. */
STATUS(__open_2, (const char *path, int flags), (STRING(path), flags))
STATUS(__openat_2, (int dir, const char *path, int flags), (dir, STRING(path), flags))
STATUS(__mq_open_2, (const char *name, int flags), (STRING(name), flags))
HIVE_ALIAS(__open64_2, __open_2);
HIVE_ALIAS(__openat64_2, __openat_2);
/* clang-format on */

/* A size that is too large is an error only once a line needs it. */
char *__fgets_chk(char *line, size_t room, int size, FILE *stream) {
  if (size <= 0 || (size_t)size <= room)
    return fgets(line, size, stream);
  size_t length = 0;
  hive_lock_stream(stream);
  for (int next = 0; next != '\n' && (next = getc(stream)) != EOF;) {
    require(length + 1 < room);
    line[length++] = (char)next;
  }
  hive_unlock_stream(stream);
  if (length)
    line[length] = '\0';
  return length ? line : NULL;
}
HIVE_ALIAS(__fgets_unlocked_chk, __fgets_chk);
