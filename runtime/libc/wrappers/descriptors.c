/* Calls on descriptors whose arguments are too irregular for table.def. */
#include "runtime/libc/wrappers/wrap.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

HIVE_IMPORT(openat);
HIVE_IMPORT(open);
HIVE_IMPORT(fcntl);
HIVE_IMPORT(ioctl);
HIVE_IMPORT(readv);
HIVE_IMPORT(writev);
HIVE_IMPORT(preadv);
HIVE_IMPORT(pwritev);

/* Reads the one argument after `last`. Only an argument that the caller passed
 * may be read: whatever lies in its place is private. */
#define NEXT_ARGUMENT(last, type)                                              \
  ({                                                                           \
    va_list arguments;                                                         \
    va_start(arguments, last);                                                 \
    type value = va_arg(arguments, type);                                      \
    va_end(arguments);                                                         \
    value;                                                                     \
  })

static bool takes_mode(int flags) {
  return flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
}

int open(const char *path, int flags, ...) {
  mode_t mode = takes_mode(flags) ? NEXT_ARGUMENT(flags, mode_t) : 0;
  LOANS;
  int result = host_open(STRING(path), flags, mode);
  hive_settle(&loans, true);
  return result;
}

int openat(int directory, const char *path, int flags, ...) {
  mode_t mode = takes_mode(flags) ? NEXT_ARGUMENT(flags, mode_t) : 0;
  LOANS;
  int result = host_openat(directory, STRING(path), flags, mode);
  hive_settle(&loans, true);
  return result;
}

int fcntl(int fd, int command, ...) {
  size_t size;
  switch (command) {
  case F_GETFD:
  case F_GETFL:
  case F_GETOWN:
  case F_GETSIG:
  case F_GETLEASE:
  case F_GETPIPE_SZ:
  case F_GET_SEALS:
    return host_fcntl(fd, command, 0L);
  case F_GETLK:
  case F_SETLK:
  case F_SETLKW:
  case F_OFD_GETLK:
  case F_OFD_SETLK:
  case F_OFD_SETLKW:
    size = sizeof(struct flock);
    break;
  case F_GETOWN_EX:
  case F_SETOWN_EX:
    size = sizeof(struct f_owner_ex);
    break;
  case F_GET_RW_HINT:
  case F_SET_RW_HINT:
  case F_GET_FILE_RW_HINT:
  case F_SET_FILE_RW_HINT:
    size = sizeof(uint64_t);
    break;
  default:
    return host_fcntl(fd, command, (long)NEXT_ARGUMENT(command, int));
  }
  return host_fcntl(fd, command, KERNEL(NEXT_ARGUMENT(command, void *), size));
}

/* The request does not reliably say whether its argument is a pointer, or to
 * how much, so an address in private memory is taken for one. */
int ioctl(int fd, int request, ...) {
  if (request == FIOCLEX || request == FIONCLEX)
    return host_ioctl(fd, request, NULL);
  void *argument = NEXT_ARGUMENT(request, void *);
  return host_ioctl(fd, request,
                    hive_is_private(argument) ? KERNEL(argument, 1) : argument);
}

enum direction { READING, WRITING };

/* The host gets a copy of the vector, and the kernel the data itself. */
static ssize_t transfer(enum direction direction, int fd,
                        const struct iovec *vector, int count,
                        const off_t *offset) {
  if (count < 0 || count > IOV_MAX) {
    errno = EINVAL;
    return -1;
  }
  size_t size = count * sizeof *vector, total = 0;
  struct iovec *copy = hive_scratch_take(size);
  for (int i = 0; i < count; i++) {
    struct iovec part = vector[i];
    copy[i] = (struct iovec){KERNEL(part.iov_base, part.iov_len), part.iov_len};
    total += part.iov_len;
  }
  ssize_t result;
  if (direction == READING)
    result = offset ? host_preadv(fd, copy, count, *offset)
                    : host_readv(fd, copy, count);
  else
    result = offset ? host_pwritev(fd, copy, count, *offset)
                    : host_writev(fd, copy, count);
  hive_scratch_release(copy, size);
  return hive_checked_count(result, total);
}

ssize_t readv(int fd, const struct iovec *vector, int count) {
  return transfer(READING, fd, vector, count, NULL);
}

ssize_t writev(int fd, const struct iovec *vector, int count) {
  return transfer(WRITING, fd, vector, count, NULL);
}

ssize_t preadv(int fd, const struct iovec *vector, int count, off_t offset) {
  return transfer(READING, fd, vector, count, &offset);
}

ssize_t pwritev(int fd, const struct iovec *vector, int count, off_t offset) {
  return transfer(WRITING, fd, vector, count, &offset);
}
