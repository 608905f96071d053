/* The message of a call to a private function, on x86-64. It starts with an
 * FXSAVE area, which has the vector and x87 registers. */
#ifndef HIVE_SURVEY_PKU_MESSAGE_H
#define HIVE_SURVEY_PKU_MESSAGE_H

#include "runtime/survey/survey.h"

#define MESSAGE_REGISTERS 512 /* rax, rdx, rdi, rsi, rcx, r8, r9, target */
#define MESSAGE_STACK (MESSAGE_REGISTERS + 64)
#define MESSAGE_SIZE (MESSAGE_STACK + HIVE_SURVEY_STACK_ARGUMENTS)

#endif
