/* Reading and writing descriptors, and waiting for them. */
#include "runtime/core/wait.h"
#include "runtime/libc/wrappers/table.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/select.h>
#include <sys/sendfile.h>
#include <termios.h>
#include <unistd.h>

HIVE_IMPORT(__hive_begin_wait);
HIVE_IMPORT(__hive_end_wait);

enum { KERNEL_MASK_SIZE = 8 };

#define MASK(mask) KERNEL(mask, KERNEL_MASK_SIZE), KERNEL_MASK_SIZE
/* The host half has to know the mask that a handler would start with. */
#define MASKED_WAIT(mask, ...)                                                 \
  ({                                                                           \
    if (mask)                                                                  \
      host___hive_begin_wait(*(const unsigned long *)(mask));                  \
    long result = WAIT(__VA_ARGS__, MASK(mask));                               \
    if (mask)                                                                  \
      host___hive_end_wait();                                                  \
    result;                                                                    \
  })
/* The kernel writes to these, so they are copies. */
#define TIMEOUT(wait) KERNEL((wait) ? (struct timespec[]){*(wait)} : NULL, 0)
#define MILLISECONDS(wait)                                                     \
  KERNEL((wait) < 0                                                            \
             ? NULL                                                            \
             : (&(struct timespec){(wait) / 1000, (wait) % 1000 * 1000000L}),  \
         0)
/* A set may be smaller or larger than an fd_set. */
#define SET(set, n) IN_OUT_BYTES(set, (n) > 0 ? ((n) + 63UL) / 64 * 8 : 0)

/* clang-format off */
MOVE(read, (int fd, void *p, size_t n), WAIT(SYS_read, fd, KERNEL(p, n), n), n)
MOVE(write, (int fd, const void *p, size_t n), WAIT(SYS_write, fd, KERNEL(p, n), n), n)
MOVE(pread, (int fd, void *p, size_t n, off_t at), WAIT(SYS_pread64, fd, KERNEL(p, n), n, at), n) LARGE(pread)
MOVE(pwrite, (int fd, const void *p, size_t n, off_t at), WAIT(SYS_pwrite64, fd, KERNEL(p, n), n, at), n) LARGE(pwrite)
MOVE(getrandom, (void *p, size_t n, unsigned flags), WAIT(SYS_getrandom, KERNEL(p, n), n, flags), n)
SYSTEM(getentropy, (void *p, size_t n), n > 256 ? hive_kernel_result(-EIO) : -(CALL(SYS_getrandom, KERNEL(p, n), n, 0) != (long)n))
COPY(ssize_t, sendfile, (int to, int from, off_t *at, size_t n), (to, from, IN_OUT(at), n), AT_MOST(n)) LARGE(sendfile)
COPY(ssize_t, splice, (int from, off_t *a, int to, off_t *b, size_t n, unsigned flags), (from, IN_OUT(a), to, IN_OUT(b), n, flags), AT_MOST(n))
COPY(ssize_t, copy_file_range, (int from, off_t *a, int to, off_t *b, size_t n, unsigned flags), (from, IN_OUT(a), to, IN_OUT(b), n, flags), AT_MOST(n))
STATUS(eventfd_read, (int fd, eventfd_t *value), (fd, OUT(value)))

/* The kernel locks only pages that the caller can reach. */
SYSTEM(mlock, (const void *p, size_t n), CALL(SYS_mlock, p, n))
SYSTEM(mlock2, (const void *p, size_t n, unsigned flags), flags ? CALL(SYS_mlock2, p, n, flags) : mlock(p, n))
SYSTEM(mincore, (void *p, size_t n, unsigned char *pages), CALL(SYS_mincore, p, n, KERNEL(pages, HIVE_GUARDED ? n / 4096 + (n % 4096 != 0) : 1)))

SYSTEM(poll, (struct pollfd *p, nfds_t n, int wait), WAIT(SYS_ppoll, KERNEL(p, n * sizeof *p), n, MILLISECONDS(wait)))
SYSTEM(ppoll, (struct pollfd *p, nfds_t n, const struct timespec *wait, const sigset_t *mask), MASKED_WAIT(mask, SYS_ppoll, KERNEL(p, n * sizeof *p), n, TIMEOUT(wait)))
COPY(int, select, (int n, fd_set *r, fd_set *w, fd_set *e, struct timeval *wait), (n, SET(r, n), SET(w, n), SET(e, n), IN_OUT(wait)), AT_MOST(3UL * n))
COPY(int, pselect, (int n, fd_set *r, fd_set *w, fd_set *e, const struct timespec *wait, const sigset_t *mask), (n, SET(r, n), SET(w, n), SET(e, n), IN(wait), IN(mask)), hive_checked_count(result, 3UL * n) >= 0)
SYSTEM(epoll_ctl, (int fd, int action, int target, struct epoll_event *e), CALL(SYS_epoll_ctl, fd, action, target, KERNEL(e, sizeof *e)))
SYSTEM(epoll_pwait, (int fd, struct epoll_event *e, int n, int wait, const sigset_t *mask), hive_checked_count(MASKED_WAIT(mask, SYS_epoll_pwait, fd, KERNEL(e, n > 0 ? n * sizeof *e : 0), n, wait), n))
SYSTEM(epoll_wait, (int fd, struct epoll_event *e, int n, int wait), epoll_pwait(fd, e, n, wait, NULL))
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 35
SYSTEM(epoll_pwait2, (int fd, struct epoll_event *e, int n, const struct timespec *wait, const sigset_t *mask), MASKED_WAIT(mask, SYS_epoll_pwait2, fd, KERNEL(e, n > 0 ? n * sizeof *e : 0), n, TIMEOUT(wait)))
#endif

STATUS(tcgetattr, (int fd, struct termios *t), (fd, OUT(t)))
STATUS(tcsetattr, (int fd, int when, const struct termios *t), (fd, when, IN(t)))
PROCEDURE(cfmakeraw, (struct termios *t), (IN_OUT(t)))
COPY(speed_t, cfgetispeed, (const struct termios *t), (IN(t)), true)
COPY(speed_t, cfgetospeed, (const struct termios *t), (IN(t)), true)
STATUS(cfsetispeed, (struct termios *t, speed_t speed), (IN_OUT(t), speed))
STATUS(cfsetospeed, (struct termios *t, speed_t speed), (IN_OUT(t), speed))
STATUS(cfsetspeed, (struct termios *t, speed_t speed), (IN_OUT(t), speed))
STATUS(openpty, (int *a, int *b, char *name, const struct termios *t, const struct winsize *w), (OUT(a), OUT(b), STRING_OUT(name, PATH_MAX), IN(t), IN(w)))
ERROR(ptsname_r, (int fd, char *p, size_t n), (fd, STRING_OUT(p, n), n))
ERROR(ttyname_r, (int fd, char *p, size_t n), (fd, STRING_OUT(p, n), n))
