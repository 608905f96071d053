// Each way in which a call takes a buffer works on private memory: vectors,
// messages, sets, structures that point into a buffer, and raw system calls.
// UNSUPPORTED: as-instances && pku
// RUN: %build_plain && %run_test
// RUN: %build_domain && %run_test
// RUN: %if aarch64 %{ %build_domain %copying && %run_test %}
// RUN: %if pku %{ %build_domain -O2 -fbuiltin -D_FILE_OFFSET_BITS=64 -D_FORTIFY_SOURCE=3 && %run_test %}

#include "check.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <getopt.h>
#include <glob.h>
#include <grp.h>
#include <poll.h>
#include <pwd.h>
#include <sched.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

static void vectors(void) {
  int fd = open(PRIVATE("vector"), O_CREAT | O_RDWR, 0600), ends[2];
  char first[3] = "", second[5] = "";
  struct iovec out[] = {{PRIVATE("ab"), 2}, {NULL, 0}, {PRIVATE("cdef"), 4}};
  struct iovec in[] = {{first, 2}, {second, 4}};
  assert(pwritev(fd, out, 3, 1) == 6 && preadv(fd, in, 2, 2) == 5);
  assert_text(first, "bc");
  assert_text(second, "def");
  assert(lseek(fd, 1, SEEK_SET) == 1 && readv(fd, in, 2) == 6);
  assert_text(second, "cdef");
  assert(readv(fd, in, -1) == -1 && errno == EINVAL);

  off_t offset = 5;
  assert(pipe(ends) == 0 && sendfile(ends[1], fd, &offset, 2) == 2);
  assert(offset == 7);
  // Bad memory of the host's is the kernel's to refuse.
  void *closed = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert(write(ends[1], closed, 1) == -1 && errno == EFAULT);
}

static void messages(void) {
  int ends[2], passed[2];
  assert(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0 && pipe(passed) == 0);
  union {
    struct cmsghdr header;
    char bytes[2 * CMSG_SPACE(sizeof(int))];
  } control;
  memset(&control, 0xff, sizeof control);
  struct msghdr message = {.msg_iov = &(struct iovec){PRIVATE("hello"), 6},
                           .msg_iovlen = 1,
                           .msg_control = &control,
                           .msg_controllen = CMSG_SPACE(sizeof(int))};
  control.header.cmsg_len = CMSG_LEN(sizeof(int));
  control.header.cmsg_level = SOL_SOCKET;
  control.header.cmsg_type = SCM_RIGHTS;
  memcpy(CMSG_DATA(&control.header), &passed[1], sizeof(int));
  assert(sendmsg(ends[0], &message, 0) == 6);

  char text[4] = "", more[4] = "";
  message.msg_iov = &(struct iovec){text, 3};
  message.msg_controllen = sizeof control;
  assert(recvmsg(ends[1], &message, 0) == 3 && message.msg_flags == MSG_TRUNC);
  assert_text(text, "hel");
  struct cmsghdr *header = CMSG_FIRSTHDR(&message);
  int received;
  memcpy(&received, CMSG_DATA(header), sizeof received);
  assert(!CMSG_NXTHDR(&message, header) && received != passed[1]);
  assert(write(received, text, 1) == 1 && read(passed[0], more, 4) == 1);

  struct mmsghdr batch[] = {
      {{.msg_iov = &(struct iovec){text, 2}, .msg_iovlen = 1}},
      {{.msg_iov = &(struct iovec){more, 1}, .msg_iovlen = 1}}};
  assert(sendmmsg(ends[0], batch, 2, 0) == 2);
  text[0] = more[0] = batch[0].msg_len = 0;
  assert(recvmmsg(ends[1], batch, 2, 0, NULL) == 2 && batch[0].msg_len == 2);
  assert(text[0] == 'h' && more[0] == 'h');
}

static void waiting(void) {
  int timer = timerfd_create(CLOCK_MONOTONIC, 0), set = epoll_create1(0);
  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(timer, &readable);
  struct timeval brief = {.tv_usec = 1000};
  assert(select(timer + 1, &readable, NULL, NULL, &brief) == 0);
  assert(!FD_ISSET(timer, &readable));
#ifdef __GLIBC__
  assert(brief.tv_usec == 0);
#endif

  struct epoll_event event = {EPOLLIN, {.ptr = &timer}}, found[2];
  assert(epoll_ctl(set, EPOLL_CTL_ADD, timer, &event) == 0);
  assert(!timerfd_settime(timer, 0, &(struct itimerspec){{0}, {0, 1}}, NULL));
  assert(epoll_wait(set, found, 2, -1) == 1 && found[0].data.ptr == &timer);

  sigset_t mask;
  sigemptyset(&mask);
  sigaddset(&mask, SIGUSR1);
  struct timespec minute = {60};
  struct pollfd ready = {timer, POLLIN};
  assert(ppoll(&ready, 1, &minute, &mask) == 1 && minute.tv_sec == 60);
  FD_SET(timer, &readable);
  assert(pselect(timer + 1, &readable, NULL, NULL, &minute, &mask) == 1);

  siginfo_t info;
  assert(sigprocmask(SIG_BLOCK, &mask, NULL) == 0 && raise(SIGUSR1) == 0);
  assert(sigtimedwait(&mask, &info, &minute) == SIGUSR1);
  assert(info.si_pid == getpid());
}

static int files_seen;

static int count_file(const char *path, const struct stat *status, int kind,
                      struct FTW *place) {
  files_seen += kind == FTW_F && S_ISREG(status->st_mode);
  return 0;
}

static int count_plainly(const char *path, const struct stat *status,
                         int kind) {
  return count_file(path, status, kind, NULL);
}

static int is_visible(const struct dirent *entry) {
  return entry->d_name[0] != '.';
}

static void directories(void) {
  assert(mkdir(PRIVATE("tree"), 0700) == 0);
  int tree = open(PRIVATE("tree"), O_RDONLY | O_DIRECTORY);
  assert(openat(tree, PRIVATE("b"), O_CREAT | O_WRONLY, 0600) >= 0);
  assert(linkat(tree, PRIVATE("b"), tree, PRIVATE("a"), 0) == 0);
  struct stat status;
  struct statfs system;
  assert(fstatat(tree, PRIVATE("a"), &status, 0) == 0 && status.st_nlink == 2);
  assert(statfs(PRIVATE("tree"), &system) == 0 && system.f_bsize > 0);

  struct dirent **entries;
  assert(scandir(PRIVATE("tree"), &entries, is_visible, alphasort) == 2);
  assert_text(entries[1]->d_name, "b");
  assert(nftw(PRIVATE("tree"), count_file, 4, 0) == 0 && files_seen == 2);
  assert(ftw(PRIVATE("tree"), count_plainly, 4) == 0 && files_seen == 4);
  glob_t names;
  assert(glob(PRIVATE("tr*/?"), 0, NULL, &names) == 0 && names.gl_pathc == 2);
  assert_text(names.gl_pathv[0], "tree/a");
  globfree(&names);
}

static void accounts(void) {
  char room[4096];
  struct passwd user, *found;
  assert(getpwnam_r(PRIVATE("root"), &user, room, sizeof room, &found) == 0);
  assert(found == &user && (size_t)(user.pw_name - room) < sizeof room);
  assert_text(user.pw_name, "root");
  assert(getpwuid_r(0, &user, room, 1, &found) == ERANGE && !found);
  struct group group, *same;
  assert(getgrgid_r(0, &group, room, sizeof room, &same) == 0 && same);
  assert_text(group.gr_name, "root");
  assert((size_t)((char *)group.gr_mem - room) < sizeof room);
}

static void process(void) {
  int ends[2];
  char text[16] = "";
  assert(syscall(SYS_pipe2, ends, 0) == 0);
  assert(syscall(SYS_write, ends[1], PRIVATE("raw"), 3) == 3);
  assert(syscall(SYS_read, ends[0], text, 3) == 3);
  assert_text(text, "raw");
  assert(syscall(SYS_read, -1, text, 3) == -1 && errno == EBADF);
  assert(prctl(PR_SET_NAME, PRIVATE("renamed")) == 0);
  assert(prctl(PR_GET_NAME, text) == 0);
  assert_text(text, "renamed");

  assert(mlock(text, sizeof text) == 0 && munlock(text, sizeof text) == 0);

  cpu_set_t processors;
  struct rlimit limit;
  assert(sched_getaffinity(0, sizeof processors, &processors) == 0);
  assert(CPU_COUNT(&processors) > 0);
  assert(getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur > 2);
  assert(putenv(PRIVATE("SET=by putenv")) == 0);
  assert_text(getenv("SET"), "by putenv");

  static char *const arguments[] = {"test", "--loud", "--size=3", NULL};
  int loud = 0, index;
  struct option options[] = {{"loud", no_argument, &loud, 7},
                             {"size", required_argument, 0, 's'},
                             {0}};
  char **argv = mmap(NULL, sizeof arguments, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memcpy(argv, arguments, sizeof arguments);
  assert(getopt_long(3, argv, "", options, &index) == 0 && loud == 7);
  assert(getopt_long(3, argv, "", options, &index) == 's' && index == 1);
  assert_text(optarg, "3");
}

void test(const char *argument) {
  vectors();
  messages();
  waiting();
  directories();
  accounts();
  process();
}
