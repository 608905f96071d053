#ifndef CASE_H
#define CASE_H

#undef NDEBUG
#include <assert.h>
#include <hive.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* In main: when this case is named, the program succeeds if `attempt` holds. */
#define CASE(name, attempt)                                                    \
  if (argc > 1 && strcmp(argv[1], name) == 0)                                  \
  return !(attempt)

#ifdef HIVE_DISABLE
enum { PROTECTED = 0 };
#else
enum { PROTECTED = 1 };
#endif

PRI_VAR(1) static char secret[] = "secret";

/* Where an attacker would have to guess. */
PRI_ENTRY(1) uintptr_t secret_address(void) { return (uintptr_t)secret; }
#define SECRET ((void *)secret_address())

#endif
