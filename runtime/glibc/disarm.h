/* Removes the instructions with which glibc could change a thread's rights. */
#ifndef HIVE_GLIBC_DISARM_H
#define HIVE_GLIBC_DISARM_H

/* Call this once, before any domain exists. Other threads may be running.
 * Returns NULL, or a sentence that says what went wrong. */
const char *__hive_disarm_glibc(void);

#endif
