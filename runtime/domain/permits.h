/* The system calls that a sandbox's own libc may make. */
#ifndef HIVE_PERMITS_H
#define HIVE_PERMITS_H

/* Only in a sandbox: ends in a report unless it may make that call. */
void hive_require_permit(long number);

#endif
