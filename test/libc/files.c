// System calls take private paths, structures and buffers.
// An instance may not call ioctl.
// UNSUPPORTED: as-instances && pku
// RUN: %build_plain && %run_test
// RUN: %build_domain && %run_test
// RUN: %if aarch64 %{ %build_domain %copying && %run_test %}

#include "check.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

static void data(void) {
  enum { SIZE = 300000 };
  char *written = malloc(SIZE), *copy = malloc(SIZE), name[] = "dataXXXXXX";
  for (int i = 0; i < SIZE; i++)
    written[i] = i % 253;
  int fd = mkstemp(name);
  assert(write(fd, written, SIZE) == SIZE);
  assert(pread(fd, copy, SIZE, 7) == SIZE - 7);
  assert(memcmp(copy, written + 7, SIZE - 7) == 0);

  struct flock lock = {.l_type = F_WRLCK};
  assert(fcntl(fd, F_SETLK, &lock) == 0 && fcntl(fd, F_GETLK, &lock) == 0);
  assert(lock.l_type == F_UNLCK);
  assert(fcntl(fd, F_SETFD, FD_CLOEXEC) == 0);
  assert(fcntl(fd, F_GETFD) == FD_CLOEXEC);
  assert(close(fd) == 0 && unlink(name) == 0);
  assert(read(fd, copy, 1) == -1 && errno == EBADF);
}

static void paths(void) {
  struct stat status = {.st_size = 99};
  assert(stat(PRIVATE("file"), &status) == -1 && errno == ENOENT);
  assert(status.st_size == 99);
  assert(open(PRIVATE("file"), O_CREAT | O_WRONLY, 0600) >= 0);
  assert(stat(PRIVATE("file"), &status) == 0);
  assert(status.st_mode == (S_IFREG | 0600) && status.st_size == 0);

  char target[8] = "", here[PATH_MAX], resolved[PATH_MAX];
  assert(symlink(PRIVATE("file"), PRIVATE("link")) == 0);
  assert(readlink(PRIVATE("link"), target, sizeof target) == 4);
  assert_text(target, "file");
  assert(!getcwd(here, 2) && errno == ERANGE);
  assert(getcwd(here, sizeof here) == here);
  assert(realpath(PRIVATE("link"), resolved) == resolved);
  assert_text(resolved, strcat(here, "/file"));
}

static void sockets(void) {
  int ends[2], waiting;
  assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
  struct iovec parts[] = {{PRIVATE("pri"), 3}, {"vate", 5}};
  assert(writev(ends[0], parts, 2) == 8);
  struct pollfd ready = {ends[1], POLLIN};
  assert(poll(&ready, 1, 1000) == 1 && ready.revents == POLLIN);
  assert(ioctl(ends[1], FIONREAD, &waiting) == 0 && waiting == 8);
  char text[16];
  assert(recv(ends[1], text, sizeof text, 0) == 8);
  assert_text(text, "private");

  int type;
  socklen_t size = sizeof type;
  assert(getsockopt(ends[0], SOL_SOCKET, SO_TYPE, &type, &size) == 0);
  assert(type == SOCK_STREAM);
}

static void process(void) {
  struct timeval coarse;
  struct timespec fine;
  assert(gettimeofday(&coarse, NULL) == 0);
  assert(nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL) == 0);
  assert(clock_gettime(CLOCK_REALTIME, &fine) == 0);
  assert(coarse.tv_sec > 0 && labs(fine.tv_sec - coarse.tv_sec) < 60);

  char random[32] = "", zeros[32] = "";
  assert(getrandom(random, sizeof random, 0) == sizeof random);
  assert(memcmp(random, zeros, sizeof random) != 0);
  assert(setenv(PRIVATE("NAME"), PRIVATE("value"), 1) == 0);
  assert_text(getenv(PRIVATE("NAME")), "value");
}

void test(const char *argument) {
  data();
  paths();
  sockets();
  process();
}
