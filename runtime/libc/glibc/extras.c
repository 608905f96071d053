/* Small stateless functions that musl lacks, or that give other results there.
 */
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <wchar.h>

/* The zone of gmtime's results. */
const char __utc[] = "GMT";

/* <libgen.h> has POSIX's version, which is musl's, as __xpg_basename. */
char *basename(const char *path) {
  char *slash = strrchr(path, '/');
  return slash ? slash + 1 : (char *)path;
}

void *rawmemchr(const void *text, int character) {
  const unsigned char *at = text;
  while (*at != (unsigned char)character)
    at++;
  return (void *)at;
}

wchar_t *wmempcpy(wchar_t *to, const wchar_t *from, size_t count) {
  return wmemcpy(to, from, count) + count;
}

wchar_t *wcschrnul(const wchar_t *text, wchar_t character) {
  return wcschr(text, character) ?: wcschr(text, L'\0');
}

/* Behind the inline mbrlen. */
size_t __mbrlen(const char *text, size_t size, mbstate_t *state) {
  return mbrlen(text, size, state);
}

/* 11, 10 and 10 bits from three steps of the C standard's sample generator. */
int rand_r(unsigned *seed) {
  unsigned result = 0;
  for (int step = 0; step < 3; step++) {
    *seed = *seed * 1103515245 + 12345;
    result = result << 10 ^ (*seed >> 16 & (step == 0 ? 2047 : 1023));
  }
  return (int)result;
}

/* Behind CMSG_NXTHDR. */
struct cmsghdr *__cmsg_nxthdr(struct msghdr *message, struct cmsghdr *current) {
  size_t left =
      (char *)message->msg_control + message->msg_controllen - (char *)current;
  if (current->cmsg_len < sizeof *current || current->cmsg_len > left ||
      CMSG_ALIGN(current->cmsg_len) + sizeof *current > left)
    return NULL;
  return (struct cmsghdr *)((char *)current + CMSG_ALIGN(current->cmsg_len));
}
