/* Calls that gather or scatter. The kernel gets a private copy of the vector,
 * whose pointers it can follow, and the data itself. */
#include "runtime/libc/wrappers/wrap.h"

#include <errno.h>
#include <limits.h>
#include <sys/socket.h>
#include <sys/uio.h>

/* The room for a copy. The kernel refuses a longer vector without reading it.
 */
static size_t room_for(size_t count) {
  return count && count <= IOV_MAX ? count : 1;
}

/* For a statement that makes a copy and then the call. */
#define REPEAT_IF_RETAGGED(result)                                             \
  HIVE_WITH_ONE_TAG((result) < 0 && errno == EFAULT)

enum direction { SENDING, RECEIVING };

static void *for_kernel(enum direction way, void *buffer, size_t size) {
  return way == RECEIVING ? KERNEL(buffer, size)
                          : KERNEL((const void *)buffer, size);
}

/* Returns how many bytes the vector has. */
static size_t copy_vector(enum direction way, struct iovec *copy,
                          const struct iovec *vector, size_t count) {
  size_t total = 0;
  for (size_t i = 0; count <= IOV_MAX && i < count; i++) {
    struct iovec part = vector[i];
    copy[i] = (struct iovec){for_kernel(way, part.iov_base, part.iov_len),
                             part.iov_len};
    total += part.iov_len;
  }
  return total;
}

static ssize_t transfer(long number, int fd, const struct iovec *vector,
                        int count, off_t offset, int flags) {
  struct iovec copy[room_for(count)];
  enum direction way =
      number == SYS_readv || number == SYS_preadv || number == SYS_preadv2
          ? RECEIVING
          : SENDING;
  size_t total;
  ssize_t result;
  REPEAT_IF_RETAGGED(result) {
    total = copy_vector(way, copy, vector, count);
    result = WAIT(number, fd, KERNEL(copy, 0), count, offset, 0, flags);
  }
  return hive_checked_count(result, total);
}

ssize_t readv(int fd, const struct iovec *vector, int count) {
  return transfer(SYS_readv, fd, vector, count, 0, 0);
}

ssize_t writev(int fd, const struct iovec *vector, int count) {
  return transfer(SYS_writev, fd, vector, count, 0, 0);
}

ssize_t preadv(int fd, const struct iovec *vector, int count, off_t at) {
  return transfer(SYS_preadv, fd, vector, count, at, 0);
}
LARGE(preadv)

ssize_t pwritev(int fd, const struct iovec *vector, int count, off_t at) {
  return transfer(SYS_pwritev, fd, vector, count, at, 0);
}
LARGE(pwritev)

ssize_t preadv2(int fd, const struct iovec *vector, int count, off_t at,
                int flags) {
  return flags || at == -1 ? transfer(flags ? SYS_preadv2 : SYS_readv, fd,
                                      vector, count, at, flags)
                           : preadv(fd, vector, count, at);
}
HIVE_ALIAS(preadv64v2, preadv2);

ssize_t pwritev2(int fd, const struct iovec *vector, int count, off_t at,
                 int flags) {
  return flags || at == -1 ? transfer(flags ? SYS_pwritev2 : SYS_writev, fd,
                                      vector, count, at, flags)
                           : pwritev(fd, vector, count, at);
}
HIVE_ALIAS(pwritev64v2, pwritev2);

/* `given` for the kernel, with room for its vector at `vector`. Building it
 * anew also clears the padding that musl has where the kernel reads. */
static struct msghdr copy_header(enum direction way, const struct msghdr *given,
                                 struct iovec *vector, size_t *total) {
  *total = copy_vector(way, vector, given->msg_iov, given->msg_iovlen);
  return (struct msghdr){
      .msg_name = for_kernel(way, given->msg_name, given->msg_namelen),
      .msg_namelen = given->msg_namelen,
      .msg_iov = KERNEL(vector, 0),
      .msg_iovlen = given->msg_iovlen,
      .msg_control = for_kernel(way, given->msg_control, given->msg_controllen),
      .msg_controllen = given->msg_controllen};
}

ssize_t sendmsg(int fd, const struct msghdr *message, int flags) {
  struct msghdr given = *message;
#ifndef __GLIBC__
  /* Control messages have such padding too. This is musl's limit. */
  enum { LONGEST = CMSG_SPACE(255 * sizeof(int)) };
  struct cmsghdr control[LONGEST / sizeof(struct cmsghdr) + 1];
  if (given.msg_controllen > sizeof control) {
    errno = ENOMEM;
    return -1;
  }
  if (given.msg_controllen)
    given.msg_control =
        memcpy(control, given.msg_control, given.msg_controllen);
  for (size_t at = 0; at + sizeof *control <= given.msg_controllen;) {
    struct cmsghdr *part = (struct cmsghdr *)((char *)control + at);
    part->__pad1 = 0;
    if (part->cmsg_len < sizeof *part)
      break;
    at += CMSG_ALIGN((size_t)part->cmsg_len);
  }
#endif
  struct iovec vector[room_for(given.msg_iovlen)];
  size_t total;
  ssize_t result;
  REPEAT_IF_RETAGGED(result) {
    struct msghdr copy = copy_header(SENDING, &given, vector, &total);
    result = WAIT(SYS_sendmsg, fd, KERNEL(&copy, 0), flags);
  }
  return hive_checked_count(result, total);
}

ssize_t recvmsg(int fd, struct msghdr *message, int flags) {
  struct msghdr given = *message;
  struct iovec vector[room_for(given.msg_iovlen)];
  size_t total;
  struct msghdr copy;
  ssize_t result;
  REPEAT_IF_RETAGGED(result) {
    copy = copy_header(RECEIVING, &given, vector, &total);
    result = WAIT(SYS_recvmsg, fd, KERNEL(&copy, 0), flags);
  }
  if (result >= 0) {
    message->msg_namelen = copy.msg_namelen;
    message->msg_controllen = copy.msg_controllen;
    message->msg_flags = copy.msg_flags;
  }
  return hive_checked_count(result, flags & MSG_TRUNC ? SIZE_MAX : total);
}

#ifdef __GLIBC__
typedef int batch_flags;
#else
typedef unsigned batch_flags;
#endif

/* As in the kernel, a failure after the first message only ends the batch. */
int sendmmsg(int fd, struct mmsghdr *batch, unsigned count, batch_flags flags) {
  int done = 0;
  for (; (unsigned)done < count && done < IOV_MAX; done++) {
    ssize_t length = sendmsg(fd, &batch[done].msg_hdr, (int)flags);
    if (length < 0)
      return done ? done : -1;
    batch[done].msg_len = length;
  }
  return done;
}

int recvmmsg(int fd, struct mmsghdr *batch, unsigned count, batch_flags flags,
             struct timespec *wait) {
  count = count < IOV_MAX ? count : IOV_MAX;
  struct mmsghdr copy[room_for(count)];
  long done;
  REPEAT_IF_RETAGGED(done) {
    for (unsigned i = 0; i < count; i++) {
      struct msghdr given = batch[i].msg_hdr;
      struct iovec *vector =
          __builtin_alloca(room_for(given.msg_iovlen) * sizeof *vector);
      size_t total;
      copy[i] =
          (struct mmsghdr){copy_header(RECEIVING, &given, vector, &total), 0};
    }
    done = hive_checked_count(WAIT(SYS_recvmmsg, fd, KERNEL(copy, 0), count,
                                   flags, KERNEL(wait, sizeof *wait)),
                              count);
  }
  for (long i = 0; i < done; i++) {
    batch[i].msg_len = copy[i].msg_len;
    batch[i].msg_hdr.msg_namelen = copy[i].msg_hdr.msg_namelen;
    batch[i].msg_hdr.msg_controllen = copy[i].msg_hdr.msg_controllen;
    batch[i].msg_hdr.msg_flags = copy[i].msg_hdr.msg_flags;
  }
  return (int)done;
}
