/* <hive.h> under HIVE_DISABLE: one program, no domains, no runtime to link. */
#ifndef HIVE_DISABLED_H
#define HIVE_DISABLED_H

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define PRI_VAR(domain)
#define PRI_FUN(domain)
#define PRI_ENTRY(domain)
#define HIVE_HOST
#define HIVE_PRAGMA(directive)

#define domain_malloc malloc
#define domain_free free

#ifdef __GNUC__
#define HIVE_INLINE_ static __inline__ __attribute__((unused))
#else
#define HIVE_INLINE_ static
#endif

/* The word before the pages remembers the block that holds them. */
HIVE_INLINE_ void *hive_transfer_alloc(size_t size) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char *block, *pages;
  if (size == 0 || size > (size_t)-1 - 2 * page) {
    errno = size ? ENOMEM : EINVAL;
    return NULL;
  }
  block = (char *)calloc((size + page - 1) / page + 1, page);
  if (!block)
    return NULL;
  pages = block + (page - (size_t)block % page);
  ((void **)(void *)pages)[-1] = block;
  return pages;
}

HIVE_INLINE_ int hive_transfer_free(void *buffer) {
  if (buffer)
    free(((void **)buffer)[-1]);
  return 0;
}

HIVE_INLINE_ int settag(void *pages, size_t size) {
  if (pages && size &&
      ((size_t)pages | size) % (size_t)sysconf(_SC_PAGESIZE) == 0)
    return 0;
  errno = EINVAL;
  return -1;
}

HIVE_INLINE_ int settagZero(void *pages, size_t size) {
  return settag(pages, size);
}

#endif
