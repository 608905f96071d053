/* The message of a call to a private function, on AArch64. It starts with q0 to
 * q7. */
#ifndef HIVE_SURVEY_MTE_MESSAGE_H
#define HIVE_SURVEY_MTE_MESSAGE_H

#include "runtime/survey/survey.h"

#define MESSAGE_REGISTERS 128 /* x0 to x8, and the target */
#define MESSAGE_STACK (MESSAGE_REGISTERS + 80)
#define MESSAGE_SIZE (MESSAGE_STACK + HIVE_SURVEY_STACK_ARGUMENTS)

/* A domain returns only into its window, whose last word is never code. */
#define RETURN_OFFSET ((1 << HIVE_WINDOW_BITS) - 4)

#endif
