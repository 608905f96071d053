/* The runtime of -fhive-host-integrity. It needs nothing else of Hive's, so
 * that a program with no domain, such as a configure script's, still links. */
#ifndef HIVE_INTEGRITY_H
#define HIVE_INTEGRITY_H

#include "runtime/core/abi.h"

#include <setjmp.h>

#define HIVE_MAX_JUMP_RECORDS 8192

struct hive_jump_record {
  sigjmp_buf buffer;
  uint32_t serial;
};

/* The calling thread's. No pointer of the program's leads there. */
struct hive_jump_record *hive_jump_records(void);

/* Prints `message` and aborts. */
_Noreturn void hive_integrity_abort(const char *message);

/* Has the rest of the runtime report HIVE_TRAP_*, if the program has that. */
#define hive_integrity_fail(reason, message)                                   \
  do {                                                                         \
    if (__hive_enter)                                                          \
      hive_trap(reason, NULL);                                                 \
    hive_integrity_abort(message);                                             \
  } while (0)

__attribute__((weak, visibility("hidden"))) void __hive_enter(void);

#endif
