/* Threads and attributes. thread/ has what must run in the domain. */
#include "runtime/libc/wrappers/table.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <threads.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): these take types. */
#define ATTRIBUTES(kind)                                                       \
  ERROR(kind##_init, (kind##_t * a), (OUT(a)))                                 \
  ERROR(kind##_destroy, (kind##_t * a), (IN_OUT(a)))

#define ATTRIBUTE(kind, name, type)                                            \
  ERROR(kind##_get##name, (const kind##_t *a, type *value),                    \
        (IN(a), OUT(value)))                                                   \
  ERROR(kind##_set##name, (kind##_t * a, type value), (IN_OUT(a), value))
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
ERROR(pthread_join, (pthread_t t, void **value), (t, OUT(value)))
ERROR(pthread_tryjoin_np, (pthread_t t, void **value), (t, OUT(value)))
ERROR(pthread_timedjoin_np, (pthread_t t, void **value, const struct timespec *deadline), (t, OUT(value), IN(deadline)))
COPY(int, thrd_join, (thrd_t t, int *value), (t, OUT(value)), result == thrd_success)
COPY(int, thrd_sleep, (const struct timespec *t, struct timespec *left), (IN(t), OUT(left)), result == -1)
ERROR(pthread_setcancelstate, (int state, int *old), (state, OUT(old)))
ERROR(pthread_setcanceltype, (int type, int *old), (type, OUT(old)))
ERROR(pthread_setname_np, (pthread_t t, const char *name), (t, STRING(name)))
ERROR(pthread_getname_np, (pthread_t t, char *p, size_t n), (t, STRING_OUT(p, n), n))
ERROR(pthread_getcpuclockid, (pthread_t t, clockid_t *clock), (t, OUT(clock)))
ERROR(pthread_getschedparam, (pthread_t t, int *policy, struct sched_param *p), (t, OUT(policy), OUT(p)))
ERROR(pthread_setschedparam, (pthread_t t, int policy, const struct sched_param *p), (t, policy, IN(p)))
ERROR(pthread_getaffinity_np, (pthread_t t, size_t n, cpu_set_t *set), (t, n, OUT_BYTES(set, n)))
ERROR(pthread_setaffinity_np, (pthread_t t, size_t n, const cpu_set_t *set), (t, n, IN_BYTES(set, n)))
ERROR(pthread_getattr_np, (pthread_t t, pthread_attr_t *a), (t, OUT(a)))

ATTRIBUTES(pthread_attr)
ATTRIBUTE(pthread_attr, detachstate, int)
ATTRIBUTE(pthread_attr, guardsize, size_t)
ATTRIBUTE(pthread_attr, inheritsched, int)
ATTRIBUTE(pthread_attr, schedpolicy, int)
ATTRIBUTE(pthread_attr, scope, int)
ATTRIBUTE(pthread_attr, stacksize, size_t)
ERROR(pthread_attr_getschedparam, (const pthread_attr_t *a, struct sched_param *p), (IN(a), OUT(p)))
ERROR(pthread_attr_setschedparam, (pthread_attr_t *a, const struct sched_param *p), (IN_OUT(a), IN(p)))
ERROR(pthread_attr_getstack, (const pthread_attr_t *a, void **stack, size_t *n), (IN(a), OUT(stack), OUT(n)))
/* A thread starts as the host's, so its stack cannot be private. */
ERROR(pthread_attr_setstack, (pthread_attr_t *a, void *stack, size_t n), (IN_OUT(a), stack, hive_overlaps_private(stack, n) ? 0 : n))

ATTRIBUTES(pthread_mutexattr)
ATTRIBUTE(pthread_mutexattr, protocol, int)
ATTRIBUTE(pthread_mutexattr, pshared, int)
ATTRIBUTE(pthread_mutexattr, robust, int)
ATTRIBUTE(pthread_mutexattr, type, int)
ATTRIBUTES(pthread_condattr)
ATTRIBUTE(pthread_condattr, clock, clockid_t)
ATTRIBUTE(pthread_condattr, pshared, int)
ATTRIBUTES(pthread_rwlockattr)
ATTRIBUTE(pthread_rwlockattr, pshared, int)
ATTRIBUTES(pthread_barrierattr)
ATTRIBUTE(pthread_barrierattr, pshared, int)

#ifdef __GLIBC__
ERROR(pthread_clockjoin_np, (pthread_t t, void **value, clockid_t clock, const struct timespec *deadline), (t, OUT(value), clock, IN(deadline)))
ERROR(pthread_attr_getaffinity_np, (const pthread_attr_t *a, size_t n, cpu_set_t *set), (IN(a), n, OUT_BYTES(set, n)))
ERROR(pthread_attr_setsigmask_np, (pthread_attr_t *a, const sigset_t *set), (IN_OUT(a), IN(set)))
ATTRIBUTE(pthread_rwlockattr, kind_np, int)
ERROR(pthread_attr_setaffinity_np, (pthread_attr_t *a, size_t n, const cpu_set_t *set), (IN_OUT(a), n, IN_BYTES(set, n)))
#endif
