/* What the runtime offers to code that is linked into every domain. */
#ifndef HIVE_DOMAIN_H
#define HIVE_DOMAIN_H

#include <stdbool.h>
#include <stddef.h>

/* Whether this copy is for domains with instances, which includes sandboxes,
 * and whether it has guards. */
#ifndef HIVE_FOR_INSTANCES
#define HIVE_FOR_INSTANCES 0
#endif
#ifndef HIVE_FOR_SANDBOX
#define HIVE_FOR_SANDBOX 0
#endif
#ifdef __x86_64__
#define HIVE_GUARDED HIVE_FOR_INSTANCES
#else
#define HIVE_GUARDED 0
#endif
#define HIVE_TAG_CHANGES (HIVE_FOR_INSTANCES && !HIVE_GUARDED)

/* This code is compiled with -fhive-private-copy, so every name in it means the
 * domain's own copy. HIVE_IMPORT(f) declares host_f, the host's function or
 * variable f, with the type that f already has. Calling it is a call out. */
#define HIVE_IMPORT(name)                                                      \
  extern __typeof__(name) host_##name __asm__("host." #name)

/* Makes `symbol` another name of `function`, whatever the headers say of it. */
#define HIVE_ALIAS(symbol, function)                                           \
  extern __typeof__(function) alias_##symbol __asm__(#symbol)                  \
      __attribute__((alias(#function)))

/* Whether `pointer` is into any domain's memory, which the host cannot follow.
 */
bool hive_is_private(const void *pointer);

/* The same, for any of `size` bytes. */
bool hive_overlaps_private(const void *pointer, size_t size);

/* Whether the host must not be handed a pointer that it may write through. It
 * cannot follow a private one, and writes nowhere for a sandbox. */
static inline bool hive_is_withheld(const void *pointer) {
  return HIVE_FOR_SANDBOX || hive_is_private(pointer);
}

/* Ends in a report if a range has private memory that is not the caller's. */
void __hive_check_range(const volatile void *start, size_t size);

/* The same, or if it is the host's and the caller is a sandbox. */
void __hive_check_writable(const volatile void *start, size_t size);

/* These return what the host is about to read for the caller. A wild pointer
 * faults here instead, where HIVE_ON_FAULT can handle it. */
void *hive_try_reading(const void *start, size_t size);
char *hive_try_reading_string(const char *string);

/* Returns `block`, which the host says is `size` bytes of its own, or NULL. It
 * could otherwise aim the domain's writes at the domain's own memory. */
void *hive_from_host(void *block, size_t size);

/* The same for a block that the host has allocated, and the domain will write.
 * Under hive_must_copy it has to pass hive_check_mapping. */
void *hive_block_from_host(void *block, size_t size);

/* Ends in a report unless a Realm would share all of a range with the host. */
void hive_check_mapping(const void *start, size_t size);

#endif
