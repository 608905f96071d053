/* Calls that change the signal mask while they wait.
 *
 * A handler should start with that mask, but the kernel tells the runtime only
 * the one from before. So the mask is noted here, and signals stay blocked
 * around the call: any that arrives has then interrupted the wait itself.
 */
#include "host.h"
#include "interpose.h"
#include "runtime/core/wait.h"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>

_Thread_local struct hive_wait __hive_wait;

void __hive_begin_wait(uint64_t mask) {
  uint64_t before =
      __hive_swap_signal_mask(~(HIVE_UNBLOCKABLE | HIVE_LIBC_SIGNALS));
  __hive_wait = (struct hive_wait){mask, before, true};
}

void __hive_end_wait(void) {
  __hive_wait.is_waiting = false;
  __hive_swap_signal_mask(__hive_wait.mask_before);
}

#define MASKED(name, parameters, ...)                                          \
  HIVE_DEFINE_REAL(name)                                                       \
  static int masked_##name parameters {                                        \
    if (!mask)                                                                 \
      return real_##name()(__VA_ARGS__);                                       \
    __hive_begin_wait(hive_mask_bits(mask));                                   \
    int result = real_##name()(__VA_ARGS__);                                   \
    __hive_end_wait();                                                         \
    return result;                                                             \
  }                                                                            \
  HIVE_INTERPOSE(name, masked_##name)

MASKED(sigsuspend, (const sigset_t *mask), mask);

MASKED(ppoll,
       (struct pollfd * files, nfds_t count, const struct timespec *wait,
        const sigset_t *mask),
       files, count, wait, mask);

MASKED(pselect,
       (int count, fd_set *reads, fd_set *writes, fd_set *errors,
        const struct timespec *wait, const sigset_t *mask),
       count, reads, writes, errors, wait, mask);

MASKED(epoll_pwait,
       (int file, struct epoll_event *events, int count, int wait,
        const sigset_t *mask),
       file, events, count, wait, mask);

#ifdef __GLIBC__
int __ppoll_chk(struct pollfd *, nfds_t, const struct timespec *,
                const sigset_t *, size_t);

MASKED(__ppoll_chk,
       (struct pollfd * files, nfds_t count, const struct timespec *wait,
        const sigset_t *mask, size_t room),
       files, count, wait, mask, room);

#if __GLIBC_PREREQ(2, 35)
MASKED(epoll_pwait2,
       (int file, struct epoll_event *events, int count,
        const struct timespec *wait, const sigset_t *mask),
       file, events, count, wait, mask);
#endif
#endif
