/* Puts the runtime in place of a libc function. In a static program the link
 * step passes --wrap for each of these. In a dynamic one it exports them, so
 * that shared libraries get them too. */
#ifndef HIVE_INTERPOSE_H
#define HIVE_INTERPOSE_H

#ifdef HIVE_STATIC
#define HIVE_INTERPOSE(name, function)                                         \
  extern __typeof__(function) __wrap_##name __attribute__((alias(#function)))

/* libc's own `name`. */
#define HIVE_REAL(name)                                                        \
  __extension__({                                                              \
    extern __typeof__(name) __real_##name;                                     \
    __real_##name;                                                             \
  })
#else
#include <dlfcn.h>

#define HIVE_INTERPOSE(name, function)                                         \
  extern __typeof__(function) interposed_##name __asm__(#name)                 \
      __attribute__((alias(#function), weak, visibility("default")))

/* Its first evaluation is not safe in a signal handler. */
#define HIVE_REAL(name)                                                        \
  __extension__({                                                              \
    static __typeof__(name) *_Atomic real_;                                    \
    if (!real_)                                                                \
      real_ = (__typeof__(name) *)dlsym(RTLD_NEXT, #name);                     \
    (__typeof__(name) *)real_;                                                 \
  })
#endif

/* Defines real_NAME(), which returns libc's function. A constructor finds that,
 * since a handler or the child of a fork could not. */
#define HIVE_DEFINE_REAL(name)                                                 \
  static __typeof__(name) *real_##name(void) { return HIVE_REAL(name); }       \
  __attribute__((constructor(101))) static void find_##name(void) {            \
    real_##name();                                                             \
  }

#endif
