/* Copying only the fields that the other side reads. Padding, and fields that a
 * program need not set, hold whatever was in that private memory before.
 */
#ifndef HIVE_FIELDS_H
#define HIVE_FIELDS_H

#include <stddef.h>

/* `to` is zeroed, and both have `size` bytes. */
typedef void hive_copier(void *to, const void *from, size_t size);

hive_copier hive_copy_all;

#ifdef __GLIBC__
/* Structures are copied whole. */
#define HIVE_ADDRESSES_IN(object) 0
#else
#include <glob.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <sched.h>
#include <signal.h>
#include <termios.h>
#include <time.h>

enum { HIVE_KERNEL_TERMIOS_SIZE = 36 };

hive_copier hive_copy_address, hive_copy_calendar_time, hive_copy_control,
    hive_copy_epoll_event, hive_copy_file_lock, hive_copy_hints,
    hive_copy_interface_name, hive_copy_notification, hive_copy_permissions,
    hive_copy_polls, hive_copy_priority, hive_copy_queue_flags,
    hive_copy_queue_limits, hive_copy_queue_settings, hive_copy_search,
    hive_copy_signal_set, hive_copy_signal_stack, hive_copy_terminal,
    hive_copy_time_stamps, hive_copy_whole_time, hive_copy_zone;

/* The copier of a type that is always read in the same way. */
#define HIVE_COPIER_FOR(object)                                                \
  _Generic((__typeof_unqual__(*(object)) *)0,                                  \
      sigset_t *: hive_copy_signal_set,                                        \
      stack_t *: hive_copy_signal_stack,                                       \
      struct addrinfo *: hive_copy_hints,                                      \
      struct sched_param *: hive_copy_priority,                                \
      struct sigevent *: hive_copy_notification,                               \
      struct termios *: hive_copy_terminal,                                    \
      struct tm *: hive_copy_whole_time,                                       \
      default: hive_copy_all)

#define HIVE_WORD(type, field) (1U << offsetof(type, field) / sizeof(void *))

/* The words of a type that the host fills with addresses, as bits. */
#define HIVE_ADDRESSES_IN(object)                                              \
  _Generic((object),                                                           \
      glob_t *: HIVE_WORD(glob_t, gl_pathv),                                   \
      struct addrinfo * *: 1U,                                                 \
      struct ifaddrs * *: 1U,                                                  \
      struct tm *: HIVE_WORD(struct tm, tm_zone),                              \
      default: 0U)
#endif

#endif
