/* errno after a function of <math.h>, as glibc sets it. */
#ifndef HIVE_MATH_ERRNO_H
#define HIVE_MATH_ERRNO_H

#include <errno.h>
#include <math.h>
#include <stdbool.h>

/* The value of `call`, whose arguments are x and y. */
#define WITH_ERRNO(call, x, y, zero_is_inexact)                                \
  ({                                                                           \
    __auto_type result = (call);                                               \
    if (__builtin_expect(!isnormal(result), 0)) {                              \
      if (isnan(result) && !isnan(x) && !isnan(y))                             \
        errno = EDOM;                                                          \
      else if (isfinite(x) && isfinite(y) &&                                   \
               (isinf(result) || (result == 0 && (zero_is_inexact))))          \
        errno = ERANGE;                                                        \
    }                                                                          \
    result;                                                                    \
  })

/* Expands `form` for each type, with the suffix of its functions' names. */
#define EVERY_TYPE(form, ...)                                                  \
  form(double, , __VA_ARGS__) form(float, f, __VA_ARGS__)                      \
      form(long double, l, __VA_ARGS__)

#define MUSL(name) extern __typeof__(name) __musl_##name

#endif
