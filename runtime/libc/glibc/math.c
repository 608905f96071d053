/* Turns each row of math.def into functions. */
#include "runtime/libc/glibc/math_errno.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): these take types. */
#define UNARY_FORM(type, suffix, name, inexact)                                \
  MUSL(name##suffix);                                                          \
  type name##suffix(type x) {                                                  \
    return WITH_ERRNO(__musl_##name##suffix(x), x, x, inexact);                \
  }

#define BINARY_FORM(type, suffix, name, inexact)                               \
  MUSL(name##suffix);                                                          \
  type name##suffix(type x, type y) {                                          \
    return WITH_ERRNO(__musl_##name##suffix(x, y), x, y, inexact);             \
  }

#define SCALING_FORM(type, suffix, name, exponent_type)                        \
  MUSL(name##suffix);                                                          \
  type name##suffix(type x, exponent_type exponent) {                          \
    return WITH_ERRNO(__musl_##name##suffix(x, exponent), x, x, x != 0);       \
  }

#define UNARY(name, inexact) EVERY_TYPE(UNARY_FORM, name, inexact)
#define BINARY(name, inexact) EVERY_TYPE(BINARY_FORM, name, inexact)
#define SCALING(name, type) EVERY_TYPE(SCALING_FORM, name, type)
#define BESSEL(name)                                                           \
  UNARY_FORM(double, , name, false) UNARY_FORM(float, f, name, false)

#include "runtime/libc/glibc/math.def"

#define IRREGULAR_FORMS(type, suffix, ...)                                     \
  MUSL(ilogb##suffix);                                                         \
  int ilogb##suffix(type x) {                                                  \
    if (x == 0 || !isfinite(x))                                                \
      errno = EDOM;                                                            \
    return __musl_ilogb##suffix(x);                                            \
  }                                                                            \
  MUSL(sincos##suffix);                                                        \
  void sincos##suffix(type x, type *sine, type *cosine) {                      \
    if (isinf(x))                                                              \
      errno = EDOM;                                                            \
    __musl_sincos##suffix(x, sine, cosine);                                    \
  }                                                                            \
  MUSL(lgamma##suffix##_r);                                                    \
  type lgamma##suffix##_r(type x, int *sign) {                                 \
    return WITH_ERRNO(__musl_lgamma##suffix##_r(x, sign), x, x, false);        \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

EVERY_TYPE(IRREGULAR_FORMS)
