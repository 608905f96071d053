// When system calls go through copies, as in a Realm, the kernel gets only
// public pointers, and no byte that it was not meant to read. The host stands
// in for it, and searches every buffer for what the domain's memory held before.
// REQUIRES: aarch64
// DEFINE: %{wrap} = -Wl,--wrap=syscall,--wrap=__syscall_cp,--wrap=signalfd
// RUN: %hive_cc -O1 -fno-builtin -DHIVE_DISABLE %s -o %t %{wrap}
// RUN: %run %t | FileCheck %s --check-prefix=LEAK
// RUN: %hive_cc -O1 -fno-builtin %s -o %t %{wrap} %copying
// RUN: %run %t | FileCheck %s
// LEAK: 11 calls, 11 with stale bytes
// CHECK: 11 calls, 0 with stale bytes, 0 private pointers

#define _GNU_SOURCE
#include "Inputs/check.h"

#include <fcntl.h>
#include <hive.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <unistd.h>

// libc would make some of these calls by itself, where the host cannot watch.
#ifdef HIVE_DISABLE
#define fcntl(...) syscall(SYS_fcntl, __VA_ARGS__)
#define epoll_ctl(...) syscall(SYS_epoll_ctl, __VA_ARGS__)
#endif

enum { STALE = 0xa5 };

PRI_VAR(1) static struct {
  char data[64];
  struct sockaddr_un address;
  struct pollfd poll;
  struct epoll_event event;
  struct flock lock;
  sigset_t signals;
  struct iovec vector[2];
  struct mmsghdr batch;
  struct cmsghdr control[2];
} own;

PRI_FUN(1) static void *stale(void) { return memset(&own, STALE, sizeof own); }

PRI_FUN(1) static struct msghdr *message(size_t size) {
  struct msghdr *header = &own.batch.msg_hdr;
  stale();
  own.vector[0] = (struct iovec){own.data, size};
  header->msg_name = NULL;
  header->msg_iov = own.vector;
  header->msg_iovlen = 1;
  header->msg_control = own.control;
  header->msg_controllen = sizeof own.control;
  return header;
}

PRI_ENTRY(1) void make_calls(int near, int far, int set, int file) {
  assert(read(far, stale(), 64) == 1 && own.data[1] == (char)STALE);

  stale();
  own.vector[0] = (struct iovec){own.data, 1};
  own.vector[1] = (struct iovec){own.data + 8, 8};
  assert(readv(far, own.vector, 2) == 2 && own.data[9] == (char)STALE);

  struct msghdr *header = message(0);
  own.control->cmsg_len = CMSG_LEN(sizeof file);
  own.control->cmsg_level = SOL_SOCKET;
  own.control->cmsg_type = SCM_RIGHTS;
  memcpy(CMSG_DATA(own.control), &file, sizeof file);
  header->msg_controllen = CMSG_SPACE(sizeof file);
  assert(sendmsg(near, header, 0) == 0);
  assert(recvmsg(far, message(64), 0) == 3);
  message(64);
  assert(recvmmsg(far, &own.batch, 1, 0, NULL) == 1);

  socklen_t size = sizeof own.address;
  assert(recvfrom(far, stale(), 64, MSG_DONTWAIT, (void *)&own.address,
                  &size) == -1);
  assert(own.data[0] == (char)STALE);

  own.address.sun_family = AF_UNIX;
  strcpy(own.address.sun_path, "nowhere");
  assert(connect(file, (void *)&own.address, sizeof own.address) == -1);

  own.poll.fd = near;
  own.poll.events = POLLOUT;
  assert(poll(&own.poll, 1, -1) == 1 && own.poll.revents == POLLOUT);

  own.event.events = EPOLLIN;
  own.event.data.u64 = 1;
  assert(epoll_ctl(set, EPOLL_CTL_ADD, far, &own.event) == 0);

  own.lock.l_type = F_RDLCK;
  own.lock.l_whence = SEEK_SET;
  own.lock.l_start = own.lock.l_len = 0;
  assert(fcntl(file, F_GETLK, &own.lock) == 0 && own.lock.l_type == F_UNLCK);

  sigemptyset(&own.signals);
  assert(signalfd(-1, &own.signals, 0) == 0);
}

PRI_ENTRY(1) uintptr_t locate(void) { return (uintptr_t)&own; }

static uintptr_t variables;
static int calls, leaks, private_pointers;

static bool shows(const void *buffer, size_t size) {
  uintptr_t address = (uintptr_t)buffer;
  bool is_private =
      address >> 44 == 2 || address >> 56 || address - variables < sizeof own;
  private_pointers += is_private;
  // An address may have any one byte in it, so this looks for two.
  return buffer && memmem(buffer, size, (char[]){STALE, STALE}, 2);
}

static bool vector_shows(const struct iovec *vector, size_t count) {
  shows(vector, 0);
  bool found = false;
  for (size_t i = 0; i < count; i++)
    found |= shows(vector[i].iov_base, vector[i].iov_len);
  return found;
}

static bool message_shows(const struct msghdr *header) {
  return shows(&header->msg_namelen, sizeof header->msg_namelen) +
         shows(&header->msg_flags, sizeof header->msg_flags) +
         shows(header->msg_control, header->msg_controllen) +
         vector_shows(header->msg_iov, header->msg_iovlen);
}

static bool call_shows(long number, long *a) {
  switch (number) {
  case SYS_read:
  case SYS_connect:
    return shows((void *)a[1], a[2]);
  case SYS_readv:
    return vector_shows((void *)a[1], a[2]);
  case SYS_recvfrom:
    return shows((void *)a[1], a[2]) + shows((void *)a[4], *(socklen_t *)a[5]);
  case SYS_ppoll:
    return shows((void *)a[0], sizeof(struct pollfd));
  case SYS_epoll_ctl:
    return shows((void *)a[3], sizeof(struct epoll_event));
  case SYS_fcntl:
    return shows((void *)a[2], sizeof(struct flock));
  default:
    return message_shows((void *)a[1]);
  }
}

#define WATCH(name)                                                            \
  long __real_##name(long, long, long, long, long, long, long);                \
  long __wrap_##name(long n, long a, long b, long c, long d, long e, long f) { \
    if (variables) {                                                           \
      calls++;                                                                 \
      leaks += call_shows(n, (long[]){a, b, c, d, e, f});                      \
    }                                                                          \
    return __real_##name(n, a, b, c, d, e, f);                                 \
  }
WATCH(syscall)
WATCH(__syscall_cp)

int __wrap_signalfd(int fd, const sigset_t *set, int flags) {
  calls++;
  leaks += shows(set, sizeof *set);
  return 0;
}

int main(void) {
  int ends[2], set = epoll_create1(0), file = memfd_create("", 0);
  assert(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
  for (int size = 1; size <= 3; size++)
    assert(write(ends[0], "abc", size) == size);
  variables = locate();
  make_calls(ends[0], ends[1], set, file);
  variables = 0;
  printf("%d calls, %d with stale bytes, %d private pointers\n", calls, leaks,
         private_pointers);
}
