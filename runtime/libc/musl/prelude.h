/* Read before each of musl's sources, to cut its ties to process state. */
#ifndef HIVE_MUSL_PRELUDE_H
#define HIVE_MUSL_PRELUDE_H

#include <features.h>

/* musl's own version does not expand the names below. */
#undef weak_alias
#define HIVE_QUOTE(name) #name
#define weak_alias(old, new)                                                   \
  extern __typeof(old)(new)                                                    \
      __attribute__((__weak__, __alias__(HIVE_QUOTE(old))))

#define ___errno_location __errno_location

/* These work on a FILE in private memory. A program's streams are the host's,
 * so the public names belong to wrappers. */
#define fwrite __musl_fwrite
#define fwrite_unlocked __musl_fwrite_unlocked
#define vfprintf __musl_vfprintf
#define vfscanf __musl_vfscanf
#define __isoc99_vfscanf __musl_isoc99_vfscanf

#ifdef __aarch64__
/* strftime knows a time zone's name by its address, on either side. */
extern const char __utc[] __asm__("host.__utc");
extern int __signgam __asm__("host.signgam");
#else
/* glibc's getc_unlocked calls the host's function of this name. */
#define __uflow __musl_uflow
#endif

/* Nothing may use the thread pointer: it leads to memory that the host owns. */
#define _PTHREAD_IMPL_H

#endif
