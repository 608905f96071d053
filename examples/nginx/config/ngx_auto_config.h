/* What a server of static files needs of all that nginx's configure finds on
 * 64-bit Linux, with glibc or musl. */
#define NGX_CONFIGURE ""

/* With no prefix, paths are relative to -p or to the working directory. */
#define NGX_CONF_PATH "nginx.conf"
#define NGX_ERROR_LOG_PATH ""
#define NGX_HTTP_CLIENT_TEMP_PATH "client_body_temp"
#define NGX_HTTP_LOG_PATH "access.log"
#define NGX_LOCK_PATH "nginx.lock"
#define NGX_PID_PATH "nginx.pid"
#define NGX_USER "nobody"
#define NGX_GROUP "nogroup"

#define NGX_CPU_CACHE_LINE 64
#define NGX_PTR_SIZE 8
#define NGX_SIG_ATOMIC_T_SIZE 4
#define NGX_TIME_T_SIZE 8
#define NGX_MAX_SIZE_T_VALUE 9223372036854775807LL
#define NGX_MAX_OFF_T_VALUE NGX_MAX_SIZE_T_VALUE
#define NGX_MAX_TIME_T_VALUE NGX_MAX_SIZE_T_VALUE
#define NGX_SIZE_T_LEN (sizeof("-9223372036854775808") - 1)
#define NGX_OFF_T_LEN NGX_SIZE_T_LEN
#define NGX_TIME_T_LEN NGX_SIZE_T_LEN

#define NGX_SMP 1
#define NGX_SUPPRESS_WARN 1

/* PR_SET_DUMPABLE is left out: Hive refuses to let a worker dump core. */
#define NGX_HAVE_ACCEPT4 1
#define NGX_HAVE_C99_VARIADIC_MACROS 1
#define NGX_HAVE_CLEAR_EVENT 1
#define NGX_HAVE_CLOCK_MONOTONIC 1
#define NGX_HAVE_D_TYPE 1
#define NGX_HAVE_EPOLL 1
#define NGX_HAVE_EPOLLEXCLUSIVE 1
#define NGX_HAVE_EPOLLRDHUP 1
#define NGX_HAVE_EVENTFD 1
#define NGX_HAVE_FIONBIO 1
#define NGX_HAVE_FIONREAD 1
#define NGX_HAVE_GCC_ATOMIC 1
#define NGX_HAVE_GCC_BSWAP64 1
#define NGX_HAVE_GETADDRINFO 1
#define NGX_HAVE_GMTOFF 1
#define NGX_HAVE_INET6 1
#define NGX_HAVE_LITTLE_ENDIAN 1
#define NGX_HAVE_LOCALTIME_R 1
#define NGX_HAVE_MAP_ANON 1
#define NGX_HAVE_MSGHDR_MSG_CONTROL 1
#define NGX_HAVE_NONALIGNED 1
#define NGX_HAVE_OPENAT 1
#define NGX_HAVE_O_PATH 1
#define NGX_HAVE_POSIX_FADVISE 1
#define NGX_HAVE_POSIX_MEMALIGN 1
#define NGX_HAVE_POSIX_SEM 1
#define NGX_HAVE_PREAD 1
#define NGX_HAVE_PWRITE 1
#define NGX_HAVE_PWRITEV 1
#define NGX_HAVE_SCHED_SETAFFINITY 1
#define NGX_HAVE_SCHED_YIELD 1
#define NGX_HAVE_SC_NPROCESSORS_ONLN 1
#define NGX_HAVE_SENDFILE 1
#define NGX_HAVE_SENDFILE64 1
#define NGX_HAVE_STATFS 1
#define NGX_HAVE_SYS_EVENTFD_H 1
#define NGX_HAVE_UNIX_DOMAIN 1
