/* The tables behind glibc's inline tolower and toupper. musl's have zeros
 * outside ASCII. An index runs from -128, and a negative one other than EOF
 * stands for the same byte as its unsigned form. */
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>

enum { FIRST = -128, COUNT = 384 };

#define BYTE(c) ((c) < EOF ? (c) + 256 : (c))
#define LOWER(c) ((c) >= 'A' && (c) <= 'Z' ? (c) + ('a' - 'A') : BYTE(c)),
#define UPPER(c) ((c) >= 'a' && (c) <= 'z' ? (c) - ('a' - 'A') : BYTE(c)),

#define X4(m, c) m(c) m((c) + 1) m((c) + 2) m((c) + 3)
#define X16(m, c) X4(m, c) X4(m, (c) + 4) X4(m, (c) + 8) X4(m, (c) + 12)
#define X64(m, c) X16(m, c) X16(m, (c) + 16) X16(m, (c) + 32) X16(m, (c) + 48)
#define X128(m, c) X64(m, c) X64(m, (c) + 64)

#define CONVERSION(name, rule)                                                 \
  static const int32_t name##_table[COUNT] = {X128(rule, FIRST) X128(rule, 0)  \
                                                  X128(rule, 128)};            \
  static const int32_t *const name##_origin = name##_table - FIRST;            \
  const int32_t **__ctype_##name##_loc(void) {                                 \
    return (const int32_t **)&name##_origin;                                   \
  }                                                                            \
  int(name)(int c) {                                                           \
    return c >= FIRST && c < FIRST + COUNT ? name##_origin[c] : c;             \
  }                                                                            \
  int(name##_l)(int c, locale_t locale) { return (name)(c); }

CONVERSION(tolower, LOWER)
CONVERSION(toupper, UPPER)
