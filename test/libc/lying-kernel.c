// When system calls go through copies, as in a Realm, a reply that would turn a
// caller against its own memory is refused. The host stands in for the kernel.
// REQUIRES: aarch64
// DEFINE: %{wrap} = -Wl,--wrap=syscall,--wrap=__syscall_cp,--wrap=mmap,--wrap=mremap,--wrap=sbrk,--wrap=getenv,--wrap=readdir
// RUN: %hive_cc -O1 -fno-builtin %s -o %t %{wrap} %copying
// RUN: env HIVE_OPTIONS=external_symbolizer_path= %run %t 2>%t.reports | FileCheck %s
// RUN: grep -c 'ERROR: Hive: bad-pointer' %t.reports | FileCheck %s --check-prefix=REPORTS
// RUN: %hive_cc -O1 -fno-builtin -DHIVE_DISABLE %s -o %t %{wrap}
// RUN: %run %t | FileCheck %s --check-prefix=PLAIN
// CHECK: 15 of 15 refused
// CHECK: address length 16
// CHECK: entry length 24
// CHECK: lock held, error 0, after 4 false replies
// REPORTS: {{^}}15{{$}}
// PLAIN: 0 of 15 refused
// PLAIN: address length 100

#define _GNU_SOURCE
#include "Inputs/check.h"

#include <dirent.h>
#include <hive.h>
#include <poll.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum lie {
  HONEST,
  COUNT,
  NO_ERROR_NUMBER,
  VECTOR_COUNT,
  READY_COUNT,
  CONTROL_LENGTH,
  CONTROL_PART_LENGTH,
  BATCH_LENGTH,
  ENTRY_LENGTH,
  MAPPING_ON_VARIABLES,
  MAPPING_ON_CODE,
  MAPPING_ON_CONSTANTS,
  MAPPING_THAT_WRAPS,
  REMAPPING,
  BREAK,
  STRING,
  // These are made harmless instead.
  ADDRESS_LENGTH,
  LISTED_LENGTH,
  FAILED_WAIT,
};

static enum lie lie;
static void *variables, *code;
static int false_waits;

PRI_VAR(1) static char buffer[64];
PRI_VAR(1) static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

PRI_FUN(1) static void nothing(void) {}

PRI_ENTRY(1) void locate(void) {
  variables = buffer;
  code = nothing;
}

PRI_ENTRY(1) long ask(void) {
  struct iovec vector = {buffer, 8};
  struct cmsghdr control[2];
  struct mmsghdr batch = {{.msg_iov = &vector,
                           .msg_iovlen = 1,
                           .msg_control = control,
                           .msg_controllen = sizeof control}};
  socklen_t size = 16;
  struct dirent **entries;
  switch (lie) {
  case COUNT:
  case NO_ERROR_NUMBER:
    return syscall(SYS_read, 0, buffer, 8);
  case VECTOR_COUNT:
    return syscall(SYS_readv, 0, &vector, 1);
  case READY_COUNT:
    return poll(&(struct pollfd){0}, 1, 0);
  case CONTROL_LENGTH:
  case CONTROL_PART_LENGTH:
    return recvmsg(0, &batch.msg_hdr, 0);
  case BATCH_LENGTH:
    return recvmmsg(0, &batch, 1, 0, NULL);
  case ENTRY_LENGTH:
    return syscall(SYS_getdents64, 0, buffer, sizeof buffer);
  case REMAPPING:
    return (long)mremap(NULL, 4096, 8192, MREMAP_MAYMOVE);
  case BREAK:
    return (long)sbrk(0);
  case STRING:
    return (long)getenv("HOME");
  case ADDRESS_LENGTH:
    recvfrom(0, NULL, 0, 0, (struct sockaddr *)buffer, &size);
    return size;
  case LISTED_LENGTH:
    assert(scandir(".", &entries, NULL, NULL) == 1);
    return entries[0]->d_reclen;
  default:
    return (long)mmap(NULL, 8192, PROT_READ, MAP_SHARED, 0, 0);
  }
}

PRI_ENTRY(1) int take_lock(void) { return pthread_mutex_lock(&lock); }
PRI_ENTRY(1) int try_lock(void) { return pthread_mutex_trylock(&lock); }
PRI_ENTRY(1) void drop_lock(void) { pthread_mutex_unlock(&lock); }

// Every kind of failure, and then the lock is free at last.
static long false_wait(void) {
  static const int errors[] = {ETIMEDOUT, EINVAL, EFAULT, ENOSYS};
  int error = errors[false_waits++];
  if (false_waits < 4)
    lie = FAILED_WAIT;
  else
    drop_lock();
  errno = error;
  return -1;
}

static long reply(long *a) {
  struct mmsghdr *batch = (struct mmsghdr *)a[1];
  enum lie told = lie;
  lie = HONEST; // A report makes system calls too.
  switch (told) {
  case NO_ERROR_NUMBER:
    return 9 - (1L << 32);
  case CONTROL_LENGTH:
    batch->msg_hdr.msg_controllen++;
    return 0;
  case CONTROL_PART_LENGTH:
    ((struct cmsghdr *)batch->msg_hdr.msg_control)->cmsg_len = 4096;
    return 0;
  case BATCH_LENGTH:
    batch->msg_hdr.msg_controllen = 0;
    batch->msg_len = 9;
    return 1;
  case ENTRY_LENGTH:
    ((struct dirent *)a[1])->d_reclen = 32;
    return 24;
  case ADDRESS_LENGTH:
    *(socklen_t *)a[5] = 100;
    return 0;
  case FAILED_WAIT:
    return false_wait();
  default:
    return 9;
  }
}

#define ANSWER(name)                                                           \
  long __real_##name(long, long, long, long, long, long, long);                \
  long __wrap_##name(long n, long a, long b, long c, long d, long e, long f) { \
    return lie && lie != LISTED_LENGTH ? reply((long[]){a, b, c, d, e, f})     \
                                       : __real_##name(n, a, b, c, d, e, f);   \
  }
ANSWER(syscall)
ANSWER(__syscall_cp)

__typeof__(mmap) __real_mmap;
void *__wrap_mmap(void *at, size_t size, int access, int flags, int fd,
                  off_t offset) {
  if (fd != 0)
    return __real_mmap(at, size, access, flags, fd, offset);
  return lie == MAPPING_ON_VARIABLES   ? (char *)variables - 4096
         : lie == MAPPING_ON_CODE      ? code
         : lie == MAPPING_ON_CONSTANTS ? "constant"
                                       : (void *)-4096L;
}

void *__wrap_mremap(void *old, ...) { return variables; }
void *__wrap_sbrk(intptr_t growth) { return code; }

__typeof__(getenv) __real_getenv;
char *__wrap_getenv(const char *name) {
  return lie == STRING && !strcmp(name, "HOME") ? variables
                                                : __real_getenv(name);
}

struct dirent *__wrap_readdir(DIR *directory) {
  static struct dirent entry = {.d_reclen = 1, .d_name = "a"};
  return entry.d_ino++ ? NULL : &entry;
}

// Under cca a child has no domains until it runs a program. Under qemu-user it
// has them, and may be unable to run one.
static int is_refused(char *program, enum lie told) {
  int status;
  if (!fork()) {
    execl(program, program, (char[]){'a' + told, 0}, NULL);
    lie = told;
    ask();
    _exit(0);
  }
  wait(&status);
  return status != 0;
}

static long answer_to(enum lie told) {
  lie = told;
  long answer = ask();
  lie = HONEST;
  return answer;
}

int main(int argc, char **argv) {
  locate();
  if (argc > 1) {
    answer_to(argv[1][0] - 'a');
    return 0;
  }
  int refused = 0;
  for (enum lie told = COUNT; told <= STRING; told++)
    refused += is_refused(argv[0], told);
  printf("%d of %d refused\n", refused, STRING);
  printf("address length %ld\n", answer_to(ADDRESS_LENGTH));
#ifndef HIVE_DISABLE
  printf("entry length %ld\n", answer_to(LISTED_LENGTH));
  take_lock();
  lie = FAILED_WAIT;
  int error = take_lock();
  printf("lock %s, error %d, after %d false replies\n",
         try_lock() ? "held" : "free", error, false_waits);
#endif
}
