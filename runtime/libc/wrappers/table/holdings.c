/* What opens or closes something that a reset has to release. */
#include "runtime/libc/wrappers/table.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

/* kernel/mappings.c has AArch64's. */
#ifdef __x86_64__
HIVE_IMPORT(mremap);

void *mremap(void *old, size_t old_size, size_t size, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  void *at = flags & MREMAP_FIXED ? va_arg(arguments, void *) : NULL;
  va_end(arguments);
  return HOLDING(HIVE_REMAPS, mremap, old, old_size, size, flags, at);
}

/* clang-format off */
HELD_OBJECT(MAPS, void *, mmap, (void *p, size_t n, int access, int flags, int fd, off_t at), (p, n, access, flags, fd, at)) LARGE(mmap)
HELD_STATUS(UNMAPS, munmap, (void *p, size_t n), (p, n))
#endif

/* clang-format off */
HELD_STATUS(OPENS_DESCRIPTOR, creat, (const char *path, mode_t mode), (STRING(path), mode)) LARGE(creat)
HELD_STATUS(OPENS_DESCRIPTOR, mkstemp, (char *name), (IN_OUT_STRING(name))) LARGE(mkstemp)
HELD_STATUS(OPENS_DESCRIPTOR, mkstemps, (char *name, int suffix), (IN_OUT_STRING(name), suffix)) LARGE(mkstemps)
HELD_STATUS(OPENS_DESCRIPTOR, mkostemp, (char *name, int flags), (IN_OUT_STRING(name), flags)) LARGE(mkostemp)
HELD_STATUS(OPENS_DESCRIPTOR, mkostemps, (char *name, int suffix, int flags), (IN_OUT_STRING(name), suffix, flags)) LARGE(mkostemps)
HELD_STATUS(OPENS_DESCRIPTOR, memfd_create, (const char *name, unsigned flags), (STRING(name), flags))
HELD_STATUS(OPENS_DESCRIPTOR, shm_open, (const char *name, int flags, mode_t mode), (STRING(name), flags, mode))
HELD_STATUS(OPENS_DESCRIPTOR, socket, (int family, int type, int protocol), (family, type, protocol))
HELD_STATUS(OPENS_DESCRIPTOR, dup, (int fd), (fd))
HELD_STATUS(OPENS_DESCRIPTOR, eventfd, (unsigned count, int flags), (count, flags))
HELD_STATUS(OPENS_DESCRIPTOR, epoll_create, (int size), (size))
HELD_STATUS(OPENS_DESCRIPTOR, epoll_create1, (int flags), (flags))
HELD_STATUS(OPENS_DESCRIPTOR, timerfd_create, (int clock, int flags), (clock, flags))
HELD_STATUS(OPENS_DESCRIPTOR, inotify_init, (void), ())
HELD_STATUS(OPENS_DESCRIPTOR, inotify_init1, (int flags), (flags))
HELD_STATUS(REPLACES_DESCRIPTOR, dup2, (int from, int to), (from, to))
HELD_STATUS(REPLACES_DESCRIPTOR, dup3, (int from, int to, int flags), (from, to, flags))
HELD_STATUS(OPENS_PIPE, pipe, (int fds[2]), (OUT_ARRAY(fds, 2)))
HELD_STATUS(OPENS_PIPE, pipe2, (int fds[2], int flags), (OUT_ARRAY(fds, 2), flags))
HELD_STATUS(OPENS_SOCKET_PAIR, socketpair, (int family, int type, int protocol, int fds[2]), (family, type, protocol, OUT_ARRAY(fds, 2)))
HELD_STATUS(CLOSES_DESCRIPTOR, close, (int fd), (fd))

HELD_OBJECT(OPENS_STREAM, FILE *, fopen, (const char *path, const char *mode), (STRING(path), STRING(mode))) LARGE(fopen)
HELD_OBJECT(OPENS_STREAM, FILE *, tmpfile, (void), ()) LARGE(tmpfile)
HELD_OBJECT(WRAPS_IN_STREAM, FILE *, fdopen, (int fd, const char *mode), (fd, STRING(mode)))
HELD_STATUS(CLOSES_STREAM, fclose, (FILE *f), (f))
HELD_OBJECT(OPENS_DIRECTORY, DIR *, opendir, (const char *path), (STRING(path)))
HELD_OBJECT(WRAPS_IN_DIRECTORY, DIR *, fdopendir, (int fd), (fd))
HELD_STATUS(CLOSES_DIRECTORY, closedir, (DIR *dir), (dir))
