/* strtol and its kin. Unlike musl, glibc leaves errno alone when there is no
 * number, and has a second set for C23, which takes the prefix "0b". */
#include "runtime/domain/domain.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stddef.h>
#include <wctype.h>

enum { SIGNED = 1, C23 = 2, WIDE = 4 };
enum { MAX_BASE = 36 };

static unsigned character_at(const void *text, size_t at, unsigned kind) {
  return kind & WIDE ? (unsigned)((const wchar_t *)text)[at]
                     : ((const unsigned char *)text)[at];
}

static unsigned digit_value(unsigned character) {
  if (character - '0' < 10)
    return character - '0';
  character |= 'a' - 'A';
  return character - 'a' < 26 ? character - 'a' + 10 : MAX_BASE;
}

/* Sets *length to the number of characters that the number takes. */
__attribute__((always_inline)) static inline unsigned long
parse(const void *text, size_t *length, unsigned base, unsigned kind) {
#define AT(index) character_at(text, index, kind)
#define HAS_PREFIX(letter, of)                                                 \
  ((base == 0 || base == (of)) && AT(at) == '0' &&                             \
   (AT(at + 1) | ('a' - 'A')) == (letter) && digit_value(AT(at + 2)) < (of))

  size_t at = 0;
  while (kind & WIDE ? iswspace(AT(at)) : (isspace)((int)AT(at)))
    at++;
  bool negative = AT(at) == '-';
  at += negative || AT(at) == '+';
  if (HAS_PREFIX('x', 16)) {
    base = 16;
    at += 2;
  } else if (kind & C23 && HAS_PREFIX('b', 2)) {
    base = 2;
    at += 2;
  } else if (base == 0) {
    base = AT(at) == '0' ? 8 : 10;
  }

  unsigned long value = 0;
  bool overflow = false;
  size_t first = at;
  for (unsigned digit; (digit = digit_value(AT(at))) < base; at++) {
    overflow |= __builtin_mul_overflow(value, base, &value);
    overflow |= __builtin_add_overflow(value, digit, &value);
  }
  *length = at == first ? 0 : at;

  unsigned long limit =
      kind & SIGNED ? (unsigned long)LONG_MAX + negative : ULONG_MAX;
  if (overflow || value > limit) {
    errno = ERANGE;
    return limit;
  }
  return negative ? -value : value;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these take types. */
#define CONVERSION(name, character, kind)                                      \
  unsigned long hive_##name(const character *text, character **end,            \
                            int base) {                                        \
    if (base < 0 || base == 1 || base > MAX_BASE) {                            \
      errno = EINVAL;                                                          \
      return 0;                                                                \
    }                                                                          \
    size_t length;                                                             \
    unsigned long value = parse(text, &length, base, kind);                    \
    if (end)                                                                   \
      *end = (character *)text + length;                                       \
    return value;                                                              \
  }

/* long, long long and intmax_t are the same, and so is every locale. */
#define FAMILY(stem, of_long, of_max, character, kind)                         \
  CONVERSION(stem##of_long, character, kind)                                   \
  HIVE_ALIAS(stem##of_long, hive_##stem##of_long);                             \
  HIVE_ALIAS(stem##of_long##l, hive_##stem##of_long);                          \
  HIVE_ALIAS(stem##of_long##_l, hive_##stem##of_long);                         \
  HIVE_ALIAS(stem##of_long##l_l, hive_##stem##of_long);                        \
  HIVE_ALIAS(stem##of_max, hive_##stem##of_long)

#define FAMILIES(stem, character, kind)                                        \
  FAMILY(stem, l, imax, character, (kind) | SIGNED);                           \
  FAMILY(stem, ul, umax, character, kind)
/* NOLINTEND(bugprone-macro-parentheses) */

FAMILIES(strto, char, 0);
FAMILIES(wcsto, wchar_t, WIDE);
FAMILIES(__isoc23_strto, char, C23);
FAMILIES(__isoc23_wcsto, wchar_t, C23 | WIDE);
HIVE_ALIAS(strtoq, hive_strtol);
HIVE_ALIAS(strtouq, hive_strtoul);

int atoi(const char *text) { return (int)hive_strtol(text, NULL, 10); }

long atol(const char *text) { return (long)hive_strtol(text, NULL, 10); }
HIVE_ALIAS(atoll, atol);
