/* Hive: split a C program into isolated domains by annotating it.
 *
 * Build with hive-cc. With -DHIVE_DISABLE any C compiler will do, and nothing
 * is protected.
 */
#ifndef HIVE_H
#define HIVE_H

#include <hive/instances.h>
#include <hive/recovery.h>
#include <stddef.h>

#if defined(HIVE_DISABLE)
#include <hive/disabled.h>
#else

#if defined(__has_attribute)
#if __has_attribute(hive_entry)
#define HIVE_STRING_(name) #name
#endif
#endif
#ifndef HIVE_STRING_
#error "<hive.h> needs hive-cc; define HIVE_DISABLE to build without protection"
#endif

/* A domain is named by a positive number or an identifier. */

/* A variable that only `domain` can read or write. */
#define PRI_VAR(domain) __attribute__((hive_var(HIVE_STRING_(domain))))
/* A function that runs in `domain`, and that only `domain` can call. */
#define PRI_FUN(domain) __attribute__((hive_fun(HIVE_STRING_(domain))))
/* A function that runs in `domain`, and that anyone can call. */
#define PRI_ENTRY(domain) __attribute__((hive_entry(HIVE_STRING_(domain))))
/* A function or variable that stays in the host, whoever uses it. */
#define HIVE_HOST __attribute__((hive_host))

/* At file scope, in every file that puts something in `domain`. */
#define HIVE_DOMAIN(domain, flags)                                             \
  __attribute__((hive_domain(HIVE_STRING_(domain), flags))) extern void        \
  __hive_domains(void)
/* The domain has a copy of its variables and heap for each hive_create. */
#define HIVE_INSTANCES 1
/* It reads the host and cannot write it, and calls out only where allowed. */
#define HIVE_SANDBOX 2
/* Each call starts from the initial values, and leaves nothing behind. */
#define HIVE_TRANSIENT 4

/* At file scope, in any one file: lets a sandbox call a declared function. */
#define HIVE_ALLOW(domain, function)                                           \
  __attribute__((hive_allow(HIVE_STRING_(domain), function))) extern void      \
  __hive_domains(void)

/* `#pragma hive directive`, in a form that no other compiler can ignore. */
#define HIVE_PRAGMA(directive) _Pragma(HIVE_PRAGMA_TEXT_(hive directive))
#define HIVE_PRAGMA_TEXT_(text) #text

#include <hive/boundary.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The current domain's heap, which is also what malloc and free use inside a
 * domain. Blocks are aligned to 16 bytes, and zeroed when freed. */
void *domain_malloc(size_t size);
void domain_free(void *block);

/* Zeroed pages that can change owner. They start as the caller's. Returns NULL
 * and sets errno on failure. */
void *hive_transfer_alloc(size_t size);

/* Frees a buffer whose pages are the caller's or the host's. Returns 0, or -1
 * and sets errno. */
int hive_transfer_free(void *buffer);

/* Move whole pages of a transfer buffer, without a copy: settag from the host
 * to the current domain, settagZero back. They return 0, or -1 and set errno
 * to EINVAL (not whole pages of one buffer) or EPERM (another domain's pages,
 * or called from the host). */
int settag(void *pages, size_t size);
int settagZero(void *pages, size_t size);

#ifdef __cplusplus
}
#endif

#endif
#endif
