/* AArch64 has no trap flag, so an instruction is stepped in a *mirror*: a copy
 * of the code around it, with a breakpoint wherever the step should end. */
#ifndef HIVE_SURVEY_MIRROR_H
#define HIVE_SURVEY_MIRROR_H

#include <stdint.h>

/* The copy of `instruction` in its mirror, or NULL if there is no room. */
const uint32_t *hive_mirror(const uint32_t *instruction);

#endif
