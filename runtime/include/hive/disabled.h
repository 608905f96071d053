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
#define HIVE_DOMAIN(domain, flags) struct hive_domain_
#define HIVE_INSTANCES 1
#define HIVE_SANDBOX 2
#define HIVE_TRANSIENT 4
#define HIVE_ALLOW(domain, function) struct hive_domain_

#define HIVE_IN(count)
#define HIVE_OUT(count)
#define HIVE_INOUT(count)
#define HIVE_IN_STRINGS(count)
#define HIVE_SHARED(count)
#define HIVE_BORROWED(count)
#define HIVE_OWNED
#define HIVE_HANDLE
#define HIVE_CLOSES
#define HIVE_CLOSES_IF(condition)
#define HIVE_WRAPS(entry) HIVE_UNUSED_
#define HIVE_TRUSTED_LEAF
#if defined(__cplusplus) || __STDC_VERSION__ + 0 >= 199901L
#define HIVE_ON_FAULT(...)
#else
#define HIVE_ON_FAULT(value)
#endif
#define HIVE_FIELD(name)
#define HIVE_FIELD_WITHIN(name, low, high)
#define HIVE_FIELD_WITHIN_OR_NULL(name, low, high)
#define HIVE_ENSURES(condition)

#define domain_malloc malloc
#define domain_free free

#ifdef __GNUC__
#define HIVE_UNUSED_ __attribute__((unused))
#define HIVE_INLINE_ static __inline__ HIVE_UNUSED_
#else
#define HIVE_UNUSED_
#define HIVE_INLINE_ static
#endif

HIVE_INLINE_ void *hive_shared_alloc(size_t size) {
  return calloc(size ? size : 1, 1);
}

HIVE_INLINE_ void *hive_shared_for(const void *object, size_t size) {
  (void)object;
  return hive_shared_alloc(size);
}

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

#include <hive/disabled_instances.h>
#include <hive/disabled_recovery.h>

#endif
