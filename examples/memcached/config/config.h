/* What Memcached's configure finds on 64-bit Linux, with glibc or musl, when
 * given --disable-extstore. */
#define _GNU_SOURCE 1

#define PACKAGE "memcached"
#define VERSION "1.6.38"

#define ENDIAN_LITTLE 1
#define SIZEOF_VOID_P 8

#define HAVE_ACCEPT4 1
#define HAVE_CLOCK_GETTIME 1
#define HAVE_EVENTFD 1
#define HAVE_GCC_64ATOMICS 1
#define HAVE_GCC_ATOMICS 1
#define HAVE_GETOPT_LONG 1
#define HAVE_LIBEVENT_NEW 1
#define HAVE_MLOCKALL 1
#define HAVE_PTHREAD_SETNAME_NP 1
#define HAVE_SYSCONF 1
#define HAVE_UNISTD_H 1

#include <inttypes.h>
#include <stdbool.h>
