/* The plan of each system call that a wrapper makes, and of a few more that
 * programs make through syscall(). Arguments count from 0. */
#include "runtime/libc/kernel/plan.h"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/stat.h>
#include <time.h>

enum { MASK_SIZE = 8, TIME_SIZE = sizeof(struct timespec) };

static size_t positive(long argument) {
  return (int)argument > 0 ? (int)argument : 0;
}

static void sends(struct plan *plan, size_t size) {
  READS(1, size);
  plan->limit = size;
}

/* The kernel looks at the length only if there is an address. */
static void gives_address(struct plan *plan, int index) {
  long *a = plan->exchange->arguments;
  if (a[index])
    hive_plan_sized(plan, index);
  else
    a[index + 1] = 0;
}

/* A size of 0 asks how much there is. */
static void fills_or_measures(struct plan *plan, int index, size_t count,
                              size_t unit, enum reply reply) {
  size_t limit = plan->limit;
  hive_plan_counted(plan, index, count, unit, reply);
  plan->limit = count ?: limit;
}

static bool plan_files(struct plan *plan, const long *a) {
  switch (plan->exchange->number) {
  case SYS_read:
  case SYS_pread64:
    FILLS(1, a[2]);
    return true;
  case SYS_write:
  case SYS_pwrite64:
    sends(plan, a[2]);
    return true;
  case SYS_getdents64:
    hive_plan_counted(plan, 1, (unsigned)a[2], 1, REPLY_ENTRIES);
    return true;
  case SYS_readlinkat:
    READS_STRING(1);
    FILLS(2, positive(a[3]));
    return true;
  case SYS_getxattr:
  case SYS_lgetxattr:
    READS_STRING(0);
    __attribute__((fallthrough));
  case SYS_fgetxattr:
    READS_STRING(1);
    fills_or_measures(plan, 2, a[3], 1, REPLY_COUNTED);
    return true;
  case SYS_listxattr:
  case SYS_llistxattr:
    READS_STRING(0);
    __attribute__((fallthrough));
  case SYS_flistxattr:
    fills_or_measures(plan, 1, a[2], 1, REPLY_NAMES);
    return true;
  case SYS_setxattr:
  case SYS_lsetxattr:
    READS_STRING(0);
    __attribute__((fallthrough));
  case SYS_fsetxattr:
    READS_STRING(1);
    READS(2, a[3]);
    return true;
  case SYS_mount:
    READS_STRING(0);
    READS_STRING(1);
    READS_STRING(2);
    READS_STRING(4);
    return true;
  case SYS_memfd_create:
    READS_STRING(0);
    return true;
  case SYS_openat:
    READS_STRING(1);
    return true;
  case SYS_renameat2:
    READS_STRING(1);
    READS_STRING(3);
    return true;
  case SYS_fstat:
    WRITES(1, sizeof(struct stat));
    return true;
  case SYS_pipe2:
    WRITES(0, 2 * sizeof(int));
    return true;
  default:
    return false;
  }
}

static bool plan_sockets(struct plan *plan, const long *a) {
  switch (plan->exchange->number) {
  case SYS_bind:
  case SYS_connect:
    READS_WITH(1, positive(a[2]), hive_copy_address);
    return true;
  case SYS_accept:
  case SYS_accept4:
  case SYS_getsockname:
  case SYS_getpeername:
    gives_address(plan, 1);
    return true;
  case SYS_getsockopt:
    hive_plan_sized(plan, 3);
    return true;
  case SYS_setsockopt:
    READS(3, positive(a[4]));
    return true;
  case SYS_sendto:
    sends(plan, a[2]);
    READS_WITH(4, positive(a[5]), hive_copy_address);
    return true;
  case SYS_recvfrom:
    FILLS(1, a[2]);
    if (a[3] & MSG_TRUNC)
      plan->limit = INT32_MAX;
    gives_address(plan, 4);
    return true;
  default:
    return false;
  }
}

static bool plan_waits(struct plan *plan, long *a) {
  switch (plan->exchange->number) {
  case SYS_ppoll:
    plan->limit = (unsigned)a[1];
    hive_plan_buffer(plan, 0, plan->limit * sizeof(struct pollfd),
                     hive_copy_polls, REPLY_EVENTS);
    UPDATES(2, TIME_SIZE, hive_copy_all);
    READS(3, MASK_SIZE);
    return true;
  case SYS_epoll_ctl:
    if ((int)a[1] == EPOLL_CTL_DEL)
      a[3] = 0;
    READS_WITH(3, sizeof(struct epoll_event), hive_copy_epoll_event);
    return true;
  case SYS_epoll_pwait2:
    READS(3, TIME_SIZE);
    __attribute__((fallthrough));
  case SYS_epoll_pwait:
    hive_plan_counted(plan, 1, positive(a[2]), sizeof(struct epoll_event),
                      REPLY_COUNTED);
    READS(4, MASK_SIZE);
    return true;
  case SYS_mq_timedsend:
    READS(1, a[2]);
    READS(4, TIME_SIZE);
    return true;
  case SYS_mq_timedreceive:
    FILLS(1, a[2]);
    WRITES(3, sizeof(unsigned));
    READS(4, TIME_SIZE);
    return true;
  case SYS_msgsnd:
    READS(1, sizeof(long) + a[2]);
    return true;
  case SYS_msgrcv:
    plan->head = sizeof(long);
    FILLS(1, a[2]);
    return true;
  default:
    return false;
  }
}

static bool plan_process(struct plan *plan, const long *a) {
  switch (plan->exchange->number) {
  case SYS_getrandom:
    FILLS(0, a[1]);
    return true;
  case SYS_getgroups:
    fills_or_measures(plan, 1, positive(a[0]), sizeof(gid_t), REPLY_COUNTED);
    return true;
  case SYS_rt_sigprocmask:
    READS(1, MASK_SIZE);
    WRITES(2, MASK_SIZE);
    return true;
  case SYS_clock_gettime:
    WRITES(1, TIME_SIZE);
    return true;
  case SYS_getcpu:
    WRITES(0, sizeof(unsigned));
    WRITES(1, sizeof(unsigned));
    return true;
  case SYS_sched_getaffinity:
    FILLS(2, (unsigned)a[1]);
    return true;
  case SYS_sched_setaffinity:
    READS(2, (unsigned)a[1]);
    return true;
  default:
    return false;
  }
}

bool hive_plan_call(struct plan *plan) {
  long *a = plan->exchange->arguments;
  return plan_files(plan, a) || plan_sockets(plan, a) || plan_waits(plan, a) ||
         plan_process(plan, a);
}
