/* Signal masks, and waiting for signals. process/handlers.c has the rest. */
#include "runtime/libc/wrappers/table.h"

#include <signal.h>
#include <sys/signalfd.h>

/* clang-format off */
STATUS(sigprocmask, (int how, const sigset_t *set, sigset_t *old), (how, IN(set), OUT(old)))
ERROR(pthread_sigmask, (int how, const sigset_t *set, sigset_t *old), (how, IN(set), OUT(old)))
STATUS(sigpending, (sigset_t *set), (OUT(set)))
STATUS(sigsuspend, (const sigset_t *set), (IN(set)))
ERROR(sigwait, (const sigset_t *set, int *number), (IN(set), OUT(number)))
STATUS(sigwaitinfo, (const sigset_t *set, siginfo_t *info), (IN(set), OUT(info)))
STATUS(sigtimedwait, (const sigset_t *set, siginfo_t *info, const struct timespec *t), (IN(set), OUT(info), IN(t)))
STATUS(signalfd, (int fd, const sigset_t *set, int flags), (fd, IN(set), flags))
STATUS(sigaltstack, (const stack_t *stack, stack_t *old), (IN(stack), OUT(old)))
PROCEDURE(psignal, (int number, const char *s), (number, STRING(s)))
STATUS(sigisemptyset, (const sigset_t *set), (IN(set)))
STATUS(sigandset, (sigset_t *set, const sigset_t *a, const sigset_t *b), (OUT(set), IN(a), IN(b)))
STATUS(sigorset, (sigset_t *set, const sigset_t *a, const sigset_t *b), (OUT(set), IN(a), IN(b)))

/* glibc keeps other signals for itself than musl does. */
#ifdef __GLIBC__
STATUS(sigemptyset, (sigset_t *set), (OUT(set)))
STATUS(sigfillset, (sigset_t *set), (OUT(set)))
STATUS(sigaddset, (sigset_t *set, int number), (IN_OUT(set), number))
STATUS(sigdelset, (sigset_t *set, int number), (IN_OUT(set), number))
STATUS(sigismember, (const sigset_t *set, int number), (IN(set), number))
#endif
