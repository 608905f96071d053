/* What a program can learn and decide about faults that HIVE_ON_FAULT handles.
 * <hive.h> includes this file. */
#ifndef HIVE_RECOVERY_H
#define HIVE_RECOVERY_H

#include "instances.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct hive_fault_info {
  const char *kind;       /* As in a report, such as "access-violation". */
  const char *domain;     /* Where it happened. That may be below the entry. */
  hive_instance instance; /* Its handle, if the domain has HIVE_INSTANCES. */
  const void *pc;         /* The instruction; for "bad-output", the entry. */
  const void *address;    /* What it touched, or NULL. */
  int signal;             /* For "crash" and "abort"; otherwise 0. */
  int is_write;           /* Whether it is known to have been one. */
};

typedef void hive_rewind_callback(const struct hive_fault_info *fault);

#ifndef HIVE_DISABLE
/* What ended this thread's last call of an entry with HIVE_ON_FAULT, or NULL if
 * it returned normally. The next such call overwrites it. */
const struct hive_fault_info *hive_last_fault(void);

/* Puts one line about a fault in `buffer`, with the function's name if the
 * program has symbols. Returns what snprintf would. */
int hive_describe_fault(const struct hive_fault_info *fault, char *buffer,
                        size_t size);

/* Has `callback` run after each rewind, in the caller's thread, just before the
 * entry returns. NULL is none. Returns the one before. */
hive_rewind_callback *hive_on_rewind(hive_rewind_callback *callback);

/* Lets `count` more faults be handled. The next ends the program with the
 * report "rewind-limit". Calls that fail for another's fault do not count. */
void hive_limit_rewinds(unsigned long count);

/* Has a descriptor, with its stream, or the mapping that starts at `start`
 * outlive the domain that opened it. Call these before the host takes over. */
void hive_keep_descriptor(int descriptor);
void hive_keep_mapping(const void *start);
#endif

#ifdef __cplusplus
}
#endif

#endif
