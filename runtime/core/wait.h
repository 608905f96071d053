/* The host half's brackets for a system call that waits with a signal mask of
 * its own. Domains call out to them too. Neither changes errno. */
#ifndef HIVE_WAIT_H
#define HIVE_WAIT_H

#include <stdint.h>

void __hive_begin_wait(uint64_t mask);
void __hive_end_wait(void);

#endif
