/* libevent's sources include this before any system header. */
#define _GNU_SOURCE 1
