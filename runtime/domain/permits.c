/* A sandbox's list of system calls: those of the functions that HIVE_ALLOW has
 * named for it. The list is made of code and link-time constants, so no write
 * can lengthen it. docs/sandboxes.md repeats it. */
#include "runtime/domain/permits.h"

#include "runtime/core/abi.h"
#include "runtime/domain/domain.h"

#include <sys/syscall.h>

#if HIVE_FOR_SANDBOX
/* The link step defines an absolute symbol for each function that is allowed.
 * It has a bit for each party that may call it. */
#define BY(function)                                                           \
  ({                                                                           \
    extern const char allows_##function[] __asm__(                             \
        "host.__hive_allows_" #function)                                       \
        __attribute__((weak, visibility("hidden")));                           \
    (uintptr_t)allows_##function;                                              \
  })
#define BY_ALL UINTPTR_MAX

#define CALL(name, parties)                                                    \
  case SYS_##name:                                                             \
    return parties;
#define SAME(name) CALL(name, BY(name))

static uintptr_t parties_that_may_make(long number) {
  /* clang-format off */
  switch (number) {
  CALL(futex, BY_ALL)          /* Locks. */
  CALL(rt_sigprocmask, BY_ALL) /* The first use of a thread-local. */

  SAME(read)
  CALL(write, BY(write) | BY(dprintf) | BY(vdprintf))
  CALL(pread64, BY(pread))
  CALL(pwrite64, BY(pwrite))
  CALL(readv, BY(readv) | BY(preadv2))
  CALL(writev, BY(writev) | BY(pwritev2))
  CALL(preadv, BY(preadv) | BY(preadv2))
  CALL(pwritev, BY(pwritev) | BY(pwritev2))
  SAME(preadv2) SAME(pwritev2) SAME(fcntl)
  CALL(getdents64, BY(getdents))
  CALL(readlinkat, BY(readlinkat) | BY(readlink))
  SAME(getxattr) SAME(lgetxattr) SAME(fgetxattr)
  SAME(listxattr) SAME(llistxattr) SAME(flistxattr)
  SAME(setxattr) SAME(lsetxattr) SAME(fsetxattr)

  CALL(ppoll, BY(ppoll) | BY(poll))
  SAME(epoll_ctl)
  CALL(epoll_pwait, BY(epoll_pwait) | BY(epoll_wait))
#ifdef SYS_epoll_pwait2
  SAME(epoll_pwait2)
#endif

  SAME(bind) SAME(connect) SAME(accept) SAME(accept4)
  SAME(getsockname) SAME(getsockopt) SAME(setsockopt)
  CALL(getpeername, BY(getpeername) | BY(accept) | BY(accept4))
  CALL(sendto, BY(sendto) | BY(send))
  CALL(recvfrom, BY(recvfrom) | BY(recv))
  CALL(sendmsg, BY(sendmsg) | BY(sendmmsg))
  SAME(recvmsg) SAME(recvmmsg)

  CALL(mq_timedsend, BY(mq_timedsend) | BY(mq_send))
  CALL(mq_timedreceive, BY(mq_timedreceive) | BY(mq_receive))
  SAME(msgsnd) SAME(msgrcv) SAME(msgctl)
  CALL(shmctl, BY(shmctl) | BY(shmat))

  CALL(getrandom, BY(getrandom) | BY(getentropy) | BY(arc4random_buf))
  SAME(getgroups)
  CALL(mlock, BY(mlock) | BY(mlock2))
  SAME(mlock2) SAME(mincore)
#ifdef __aarch64__
  /* In a Realm. Elsewhere these are calls out. */
  SAME(mmap) SAME(munmap) SAME(mprotect) SAME(madvise) SAME(msync)
  SAME(munlock) SAME(shmat)
#endif
  default:
    return 0;
  }
  /* clang-format on */
}

void hive_require_permit(long number) {
  if (!(parties_that_may_make(number) >> hive_current_party() & 1))
    hive_trap(HIVE_TRAP_BAD_CALL, NULL);
}
#endif
