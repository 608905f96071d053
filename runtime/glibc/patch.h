/* Changes the code of a shared library while other threads may be in it. */
#ifndef HIVE_GLIBC_PATCH_H
#define HIVE_GLIBC_PATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HIVE_CALL_SIZE 5

/* Replaces one instruction. A thread runs either the old one or the new. */
bool __hive_patch(const uint8_t *at, const uint8_t *code, size_t size);

/* Replaces an instruction of HIVE_CALL_SIZE bytes with a call of `function`,
 * however far away that is. */
bool __hive_patch_call(const uint8_t *at, void (*function)(void));

#endif
