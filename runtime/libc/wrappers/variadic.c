/* Variadic calls, whose other arguments say which ones follow. */
#include "runtime/libc/wrappers/wrap.h"

#include <fcntl.h>
#include <mqueue.h>
#include <semaphore.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>

HIVE_IMPORT(openat);
HIVE_IMPORT(open);
HIVE_IMPORT(fcntl);
HIVE_IMPORT(mq_open);
HIVE_IMPORT(sem_open);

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
  int result = HOLDING(HIVE_OPENS_DESCRIPTOR, open, STRING(path), flags, mode);
  hive_settle(&loans, true);
  return result;
}
LARGE(open)

int openat(int directory, const char *path, int flags, ...) {
  mode_t mode = takes_mode(flags) ? NEXT_ARGUMENT(flags, mode_t) : 0;
  LOANS;
  int result = HOLDING(HIVE_OPENS_DESCRIPTOR, openat, directory, STRING(path),
                       flags, mode);
  hive_settle(&loans, true);
  return result;
}
LARGE(openat)

sem_t *sem_open(const char *name, int flags, ...) {
  mode_t mode = 0;
  unsigned value = 0;
  if (flags & O_CREAT) {
    va_list arguments;
    va_start(arguments, flags);
    mode = va_arg(arguments, mode_t);
    value = va_arg(arguments, unsigned);
    va_end(arguments);
  }
  LOANS;
  sem_t *result = host_sem_open(STRING(name), flags, mode, value);
  hive_settle(&loans, true);
  return hive_from_host(result, sizeof *result);
}

mqd_t mq_open(const char *name, int flags, ...) {
  mode_t mode = 0;
  struct mq_attr *attributes = NULL;
  if (flags & O_CREAT) {
    va_list arguments;
    va_start(arguments, flags);
    mode = va_arg(arguments, mode_t);
    attributes = va_arg(arguments, struct mq_attr *);
    va_end(arguments);
  }
  LOANS;
  mqd_t result =
      host_mq_open(STRING(name), flags, mode, IN_AS(queue_limits, attributes));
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
  case F_DUPFD:
  case F_DUPFD_CLOEXEC:
    return HOLDING(HIVE_OPENS_DESCRIPTOR, fcntl, fd, command,
                   NEXT_ARGUMENT(command, int));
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
  void *argument = KERNEL(NEXT_ARGUMENT(command, void *), size);
  return (int)(command == F_SETLKW || command == F_OFD_SETLKW
                   ? WAIT(SYS_fcntl, fd, command, argument)
                   : CALL(SYS_fcntl, fd, command, argument));
}
LARGE(fcntl)

/* Nothing could guard the rest, and the link step refuses them. */
#if !HIVE_GUARDED
#ifdef __GLIBC__
typedef unsigned long request_type;
#else
typedef int request_type;
#endif

/* The request does not reliably say whether its argument is a pointer, or to
 * how much, so an address in private memory is taken for one. */
int ioctl(int fd, request_type request, ...) {
  if (request == FIOCLEX || request == FIONCLEX)
    return (int)CALL(SYS_ioctl, fd, request);
  return (int)CALL(SYS_ioctl, fd, request,
                   KERNEL(NEXT_ARGUMENT(request, void *), 0));
}

/* Nothing says how many arguments these two have. On x86-64 only the kernel
 * sees the surplus, and on AArch64 the compiler makes it zeros. */
#define WORDS(last, words)                                                     \
  va_list arguments;                                                           \
  va_start(arguments, last);                                                   \
  for (size_t i = 0; i < sizeof(words) / sizeof *(words); i++)                 \
    (words)[i] = KERNEL(va_arg(arguments, void *), 0);                         \
  va_end(arguments)

long syscall(long number, ...) {
  void *a[6];
  WORDS(number, a);
  return CALL(number, a[0], a[1], a[2], a[3], a[4], a[5]);
}

int prctl(int option, ...) {
  void *a[4];
  WORDS(option, a);
  return (int)CALL(SYS_prctl, option, a[0], a[1], a[2], a[3]);
}
#endif
