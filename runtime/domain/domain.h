/* What the runtime offers to code that is linked into every domain. */
#ifndef HIVE_DOMAIN_H
#define HIVE_DOMAIN_H

#include <stdbool.h>
#include <stddef.h>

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

/* Returns `block`, which the host says is `size` bytes of its own, or NULL. It
 * could otherwise aim the domain's writes at the domain's own memory. */
void *hive_from_host(void *block, size_t size);

#endif
