/* The checked forms of functions on memory and strings. */
#include "runtime/libc/glibc/fortify.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

size_t strlcpy(char *to, const char *from, size_t size);
size_t strlcat(char *to, const char *from, size_t size);

/* clang-format off */
CHECKED(void *, memcpy, (void *to, const void *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(void *, memmove, (void *to, const void *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(void *, mempcpy, (void *to, const void *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(void *, memset, (void *to, int c, size_t n, size_t room), n <= room, (to, c, n))
CHECKED(void, explicit_bzero, (void *to, size_t n, size_t room), n <= room, (to, n))
CHECKED(char *, strcpy, (char *to, const char *from, size_t room), strlen(from) < room, (to, from))
CHECKED(char *, stpcpy, (char *to, const char *from, size_t room), strlen(from) < room, (to, from))
CHECKED(char *, strncpy, (char *to, const char *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(char *, stpncpy, (char *to, const char *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(char *, strcat, (char *to, const char *from, size_t room), strlen(to) + strlen(from) < room, (to, from))
CHECKED(char *, strncat, (char *to, const char *from, size_t n, size_t room), strlen(to) + strnlen(from, n) < room, (to, from, n))
CHECKED(size_t, strlcpy, (char *to, const char *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(size_t, strlcat, (char *to, const char *from, size_t n, size_t room), n <= room, (to, from, n))

/* Room for wide characters is counted in them. */
CHECKED(wchar_t *, wmemcpy, (wchar_t *to, const wchar_t *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(wchar_t *, wmemmove, (wchar_t *to, const wchar_t *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(wchar_t *, wmempcpy, (wchar_t *to, const wchar_t *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(wchar_t *, wmemset, (wchar_t *to, wchar_t c, size_t n, size_t room), n <= room, (to, c, n))
CHECKED(wchar_t *, wcscpy, (wchar_t *to, const wchar_t *from, size_t room), wcslen(from) < room, (to, from))
CHECKED(wchar_t *, wcpcpy, (wchar_t *to, const wchar_t *from, size_t room), wcslen(from) < room, (to, from))
CHECKED(wchar_t *, wcsncpy, (wchar_t *to, const wchar_t *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(wchar_t *, wcpncpy, (wchar_t *to, const wchar_t *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(wchar_t *, wcscat, (wchar_t *to, const wchar_t *from, size_t room), wcslen(to) + wcslen(from) < room, (to, from))
CHECKED(wchar_t *, wcsncat, (wchar_t *to, const wchar_t *from, size_t n, size_t room), wcslen(to) + wcsnlen(from, n) < room, (to, from, n))
CHECKED(size_t, mbstowcs, (wchar_t *to, const char *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(size_t, wcstombs, (char *to, const wchar_t *from, size_t n, size_t room), n <= room, (to, from, n))
CHECKED(size_t, mbsrtowcs, (wchar_t *to, const char **from, size_t n, mbstate_t *s, size_t room), n <= room, (to, from, n, s))
CHECKED(size_t, wcsrtombs, (char *to, const wchar_t **from, size_t n, mbstate_t *s, size_t room), n <= room, (to, from, n, s))
CHECKED(size_t, mbsnrtowcs, (wchar_t *to, const char **from, size_t m, size_t n, mbstate_t *s, size_t room), n <= room, (to, from, m, n, s))
CHECKED(size_t, wcsnrtombs, (char *to, const wchar_t **from, size_t m, size_t n, mbstate_t *s, size_t room), n <= room, (to, from, m, n, s))
CHECKED(int, wctomb, (char *to, wchar_t c, size_t room), MB_CUR_MAX <= room, (to, c))
/* clang-format on */

size_t __wcrtomb_chk(char *to, wchar_t wide, mbstate_t *state, size_t room) {
  char bytes[MB_LEN_MAX];
  size_t length = wcrtomb(bytes, wide, state);
  if (length != (size_t)-1) {
    require(length <= room);
    memcpy(to, bytes, length);
  }
  return length;
}
