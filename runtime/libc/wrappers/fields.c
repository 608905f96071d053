#include "runtime/libc/wrappers/fields.h"

#include <string.h>

void hive_copy_all(void *to, const void *from, size_t size) {
  memcpy(to, from, size);
}

#ifndef __GLIBC__
#include <fcntl.h>
#include <mqueue.h>
#include <net/if.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/msg.h>
#include <sys/stat.h>
#include <sys/un.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): these take types and statements. */
/* Defines a copier for an array of `type`, given what to do for an element. */
#define COPIER(name, type, statements)                                         \
  void hive_copy_##name(void *target, const void *source, size_t size) {       \
    type *to = target;                                                         \
    for (const type *from = source; size >= sizeof *to;                        \
         size -= sizeof *to, from++, to++) {                                   \
      statements;                                                              \
    }                                                                          \
  }
#define KEEP(field) to->field = from->field
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
COPIER(calendar_time, struct tm, KEEP(tm_sec); KEEP(tm_min); KEEP(tm_hour); KEEP(tm_mday); KEEP(tm_mon); KEEP(tm_year); KEEP(tm_isdst))
COPIER(epoll_event, struct epoll_event, KEEP(events); KEEP(data))
COPIER(file_lock, struct flock, KEEP(l_type); KEEP(l_whence); KEEP(l_start); KEEP(l_len))
COPIER(hints, struct addrinfo, KEEP(ai_flags); KEEP(ai_family); KEEP(ai_socktype); KEEP(ai_protocol))
COPIER(interface_name, struct ifreq, strncpy(to->ifr_name, from->ifr_name, IFNAMSIZ))
COPIER(notification, struct sigevent, KEEP(sigev_notify);
       if (to->sigev_notify == SIGEV_NONE) continue;
       KEEP(sigev_value);
       if (to->sigev_notify == SIGEV_THREAD_ID) KEEP(sigev_notify_thread_id);
       if (to->sigev_notify != SIGEV_THREAD) { KEEP(sigev_signo); continue; }
       KEEP(sigev_notify_function); KEEP(sigev_notify_attributes))
COPIER(polls, struct pollfd, KEEP(fd); if (to->fd >= 0) KEEP(events))
COPIER(priority, struct sched_param, KEEP(sched_priority))
COPIER(queue_flags, struct mq_attr, KEEP(mq_flags))
COPIER(queue_limits, struct mq_attr, KEEP(mq_maxmsg); KEEP(mq_msgsize))
COPIER(queue_settings, struct msqid_ds, hive_copy_permissions(to, from, sizeof *to); KEEP(msg_qbytes))
COPIER(search, glob_t, KEEP(gl_offs))
/* sigemptyset clears no more than the kernel reads, which is a sixteenth. */
COPIER(signal_set, sigset_t, KEEP(__bits[0]))
COPIER(signal_stack, stack_t, KEEP(ss_flags);
       if (!(to->ss_flags & SS_DISABLE)) { KEEP(ss_sp); KEEP(ss_size); })
COPIER(terminal, struct termios, memcpy(to, from, HIVE_KERNEL_TERMIOS_SIZE))
COPIER(time_stamps, struct timespec, KEEP(tv_nsec);
       if (to->tv_nsec != UTIME_NOW && to->tv_nsec != UTIME_OMIT) KEEP(tv_sec))
COPIER(whole_time, struct tm, hive_copy_calendar_time(to, from, sizeof *to); KEEP(tm_wday); KEEP(tm_yday); KEEP(tm_gmtoff); KEEP(tm_zone))
COPIER(zone, struct tm, KEEP(tm_zone))
/* clang-format on */

/* Of a structure that starts with them. */
void hive_copy_permissions(void *target, const void *source, size_t size) {
  struct ipc_perm *to = target;
  const struct ipc_perm *from = source;
  if (size < sizeof *to)
    return;
  KEEP(uid);
  KEEP(gid);
  KEEP(mode);
}

void hive_copy_address(void *to, const void *from, size_t size) {
  const size_t path = offsetof(struct sockaddr_un, sun_path);
  const char *bytes = from;
  size_t used = size;
  sa_family_t family = AF_UNSPEC;
  if (size > path)
    memcpy(&family, from, sizeof family);
  if (family == AF_INET)
    used = offsetof(struct sockaddr_in, sin_zero);
  else if (family == AF_INET6)
    used = sizeof(struct sockaddr_in6);
  else if (family == AF_UNIX && bytes[path])
    used = path + strnlen(bytes + path, size - path);
  memcpy(to, from, used < size ? used : size);
}

/* Control messages, without the gaps. The kernel refuses a bad length. */
void hive_copy_control(void *to, const void *from, size_t size) {
  for (size_t at = 0, length; at + sizeof(struct cmsghdr) <= size;
       at += CMSG_ALIGN(length)) {
    memcpy(&length, (const char *)from + at, sizeof length);
    if (length < sizeof(struct cmsghdr) || length > size - at)
      return;
    memcpy((char *)to + at, (const char *)from + at, length);
  }
}
#endif
