/* Clocks, timers and time zones. */
#include "runtime/libc/wrappers/table.h"

#include <signal.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/times.h>
#include <time.h>
#include <wchar.h>

#ifdef __GLIBC__
typedef __itimer_which_t timer_kind;
#else
typedef int timer_kind;
#endif

HIVE_IMPORT(mktime);
HIVE_IMPORT(wcsftime);

/* -1 is also a time. Only success sets the zone. */
time_t mktime(struct tm *time) {
  LOANS;
  struct tm *lent = IN_OUT_AS(calendar_time, time);
  time_t result = host_mktime(lent);
  hive_settle(&loans, result != -1 || lent->tm_zone);
  return result;
}

/* The terminator is not left to the host. */
size_t wcsftime(wchar_t *text, size_t room, const wchar_t *format,
                const struct tm *time) {
  LOANS;
  size_t length = host_wcsftime(OUT_ARRAY(text, room), room,
                                IN_ARRAY(format, wcslen(format) + 1), IN(time));
  hive_settle(&loans, true);
  if (length && length >= room)
    hive_trap(HIVE_TRAP_BAD_POINTER, NULL);
  if (room && text)
    text[length] = L'\0';
  return length;
}

/* clang-format off */
COPY(time_t, time, (time_t *t), (OUT(t)), true)
STATUS(gettimeofday, (struct timeval *t, void *zone), (OUT(t), OUT((struct timezone *)zone)))
STATUS(settimeofday, (const struct timeval *t, const struct timezone *zone), (IN(t), IN(zone)))
STATUS(clock_gettime, (clockid_t clock, struct timespec *t), (clock, OUT(t)))
STATUS(clock_settime, (clockid_t clock, const struct timespec *t), (clock, IN(t)))
STATUS(clock_getres, (clockid_t clock, struct timespec *t), (clock, OUT(t)))
ERROR(clock_getcpuclockid, (pid_t process, clockid_t *clock), (process, OUT(clock)))
COPY(int, timespec_get, (struct timespec *t, int base), (OUT(t), base), result)
COPY(clock_t, times, (struct tms *t), (OUT(t)), true)
COPY(int, nanosleep, (const struct timespec *t, struct timespec *left), (IN(t), OUT(left)), result < 0 && errno == EINTR)
COPY(int, clock_nanosleep, (clockid_t clock, int flags, const struct timespec *t, struct timespec *left), (clock, flags, IN(t), OUT(left)), result == EINTR && !(flags & TIMER_ABSTIME))

STATUS(getitimer, (timer_kind which, struct itimerval *t), (which, OUT(t)))
STATUS(setitimer, (timer_kind which, const struct itimerval *t, struct itimerval *old), (which, IN(t), OUT(old)))
STATUS(timer_create, (clockid_t clock, struct sigevent *event, timer_t *timer), (clock, IN(event), OUT(timer)))
STATUS(timer_gettime, (timer_t timer, struct itimerspec *t), (timer, OUT(t)))
STATUS(timer_settime, (timer_t timer, int flags, const struct itimerspec *t, struct itimerspec *old), (timer, flags, IN(t), OUT(old)))
STATUS(timerfd_gettime, (int fd, struct itimerspec *t), (fd, OUT(t)))
STATUS(timerfd_settime, (int fd, int flags, const struct itimerspec *t, struct itimerspec *old), (fd, flags, IN(t), OUT(old)))

HIVE_ALIAS(timelocal, mktime);
COPY(struct tm *, localtime, (const time_t *t), (IN(t)), true)
FILL(struct tm *, localtime_r, (const time_t *t, struct tm *out), (IN(t), OUT(out)), out)

#ifdef __GLIBC__
enum { DATE_SIZE = 26 };

COPY(char *, asctime, (const struct tm *t), (IN(t)), true)
COPY(char *, ctime, (const time_t *t), (IN(t)), true)
FILL(char *, asctime_r, (const struct tm *t, char *p), (IN(t), STRING_OUT(p, DATE_SIZE)), p)
FILL(char *, ctime_r, (const time_t *t, char *p), (IN(t), STRING_OUT(p, DATE_SIZE)), p)
COPY(size_t, strftime, (char *p, size_t n, const char *format, const struct tm *t), (STRING_OUT(p, n), n, STRING(format), IN(t)), hive_checked_count(result, n) >= 0)
COPY(size_t, strftime_l, (char *p, size_t n, const char *format, const struct tm *t, locale_t locale), (STRING_OUT(p, n), n, STRING(format), IN(t), locale), hive_checked_count(result, n) >= 0)
/* clang-format on */

HIVE_IMPORT(strptime);
char *strptime(const char *text, const char *format, struct tm *time) {
  LOANS;
  const char *lent = STRING(text);
  const char *end = host_strptime(lent, STRING(format), IN_OUT(time));
  hive_settle(&loans, true);
  return end ? (char *)text + hive_checked_count(end - lent, strlen(text))
             : NULL;
}
#else
/* musl's strftime asks the host for this. */
const char *__tm_to_tzname(const struct tm *time);
COPY(const char *, __tm_to_tzname, (const struct tm *t), (IN_AS(zone, t)), true)
#endif
